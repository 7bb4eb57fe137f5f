"""Open DuckDB the same way everywhere, and move small values in and out."""

import os
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from somaticsql import folders
from somaticsql.errors import InputError
from somaticsql.progress import log

WAREHOUSE_FILE = "warehouse.duckdb"
# Storage 1.4 keeps the file readable by older clients. We write only to copies, so those need no log.
# The last row groups are compressed by one core alone, so they are kept small.
WRITING = "storage_version 'v1.4.0', recovery_mode 'no_wal_writes', row_group_size 32768"
LEAST_MEMORY_BYTES = 1200 * 10**6  # keeps a whole build under 2 GB
FORMAT_VERSION = int((folders.WAREHOUSE / "FORMAT").read_text())


def open_database(path: Path | None = None, *, writable: bool = False) -> DuckDBPyConnection:
    """A new DuckDB instance on `path`, or in memory.

    The file is attached, not connected to: DuckDB caches instances by path, and would
    hand a long-lived process the warehouse as it was before a rebuild.
    """
    db = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "temp_directory": str(Path(tempfile.gettempdir()) / f"somaticsql-{os.urandom(8).hex()}"),
        }
    )
    db.execute("set enable_progress_bar = false")
    if path is None:
        db.execute("attach ':memory:' as warehouse; use warehouse")
        return db
    options = WRITING if writable else "read_only"
    try:
        db.execute(f"attach {literal(str(path))} as warehouse ({options}); use warehouse")
    except (duckdb.IOException, duckdb.ResourceInUseException) as error:
        db.close()
        if re.search("WAL.* does not match", str(error)) and write_ahead_log(path).exists():
            set_log_aside(path)
            return open_database(path, writable=writable)
        raise InputError(f"{path} {_why_unopenable(error)}") from None
    _check_format(db)
    return db


def new_cursor(db: DuckDBPyConnection) -> DuckDBPyConnection:
    """Another connection to the same database, with temporary objects and settings of its own."""
    return db.cursor().execute("set enable_progress_bar = false; use warehouse")


@contextmanager
def joining_as_written(db: DuckDBPyConnection) -> Iterator[None]:
    """DuckDB can take the calls for few, and hold them all in memory to join them. Our SQL names them first."""
    db.execute("set disabled_optimizers = 'build_side_probe_side'")
    yield
    db.execute("reset disabled_optimizers")


def limit_memory(db: DuckDBPyConnection, memory: str | None, warehouse: Path) -> None:
    """DuckDB spills past the limit. Unless the project sets one, it grows with the warehouse, up to DuckDB's own."""
    if memory is None:
        n_bytes = max(warehouse.stat().st_size if warehouse.exists() else 0, LEAST_MEMORY_BYTES)
        db.execute("reset memory_limit")
        [most] = column(db, "select parse_formatted_bytes(current_setting('memory_limit'))")
        memory = f"{min(n_bytes, most)}B"
    db.execute(f"set memory_limit = {literal(memory)}")


def _why_unopenable(error: duckdb.Error) -> str:
    is_here = isinstance(error, duckdb.ResourceInUseException)
    if is_here or "Could not set lock" in str(error):
        holder = re.search(r"held in (.*?\(PID \d+\))", str(error))
        return (
            f"is open for writing in {'this program' if is_here else holder[1] if holder else 'another program'}. "
            "Close that connection, or open it with read_only=True, and try again. Nothing was changed."
        )
    return f"cannot be opened: {error}\nIf it is damaged, restore a copy; or move it away and build, for a new one."


def write_ahead_log(path: Path) -> Path:
    """Where DuckDB keeps what a writer has committed but not yet put into the file."""
    return Path(f"{os.path.realpath(path)}.wal")


def set_log_aside(path: Path) -> None:
    """For a log that belongs to a file that was replaced or removed. DuckDB would take it for this file's."""
    journal = write_ahead_log(path)
    kept = journal.rename(f"{journal}.replaced-{time.time_ns()}")
    log.warning(f"{journal.name} belongs to an earlier {path.name}, and cannot be applied. It is kept as {kept}.")


def format_of(db: DuckDBPyConnection) -> int:
    try:
        return max(column(db, "select format_version from warehouse_format"), default=0)
    except duckdb.CatalogException:
        return 0  # a new file


def _check_format(db: DuckDBPyConnection) -> None:
    if (version := format_of(db)) > FORMAT_VERSION:
        db.close()
        raise InputError(
            f"{WAREHOUSE_FILE} has format {version}, from a newer somaticsql; "
            f"this one reads up to {FORMAT_VERSION}. Upgrade."
        )


def literal(text: str) -> str:
    """Quote text for the statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def rows(db: DuckDBPyConnection, sql: str, **params: Any) -> list[dict[str, Any]]:
    """A small result, as one dictionary per row."""
    result = db.execute(sql, params)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def column(db: DuckDBPyConnection, sql: str, **params: Any) -> list[Any]:
    """The first column of a small result."""
    return [row[0] for row in db.execute(sql, params).fetchall()]


def insert(db: DuckDBPyConnection, table: str, frame: Any) -> None:
    """Append an Arrow table, a Polars frame or a list of dictionaries, matching columns by name."""
    import polars as pl

    if len(frame):
        db.register("inserted", pl.from_dicts(frame, infer_schema_length=None) if isinstance(frame, list) else frame)
        db.execute(f"insert into {table} by name select * from inserted")
        db.unregister("inserted")
