"""Read-only SQL."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, TYPE_CHECKING, Any

from duckdb import DuckDBPyConnection

from somaticsql.commands.connect import connect
from somaticsql.database.connection import literal
from somaticsql.database.statements import user_relation

if TYPE_CHECKING:
    import polars as pl

COPY_OPTIONS = {
    "csv": "format csv",
    "tsv": "format csv, delimiter '\t'",
    "json": "format json, array true",
    "parquet": "format parquet",
}
MOST_TABLE_ROWS = 1000


def query(sql: str, folder: str | Path = ".", *, parameters: Mapping[str, Any] | None = None) -> "pl.DataFrame":
    """The result of SQL on the warehouse. `$name` in it stands for an entry of `parameters`."""
    with connect(folder) as db, user_relation(db, sql, parameters) as relation:
        return relation.pl()


def write_result(db: DuckDBPyConnection, sql: str, parameters: Mapping[str, Any], format: str, out: IO[bytes]) -> None:
    """Write a result of any size: DuckDB streams it through a temporary file."""
    with user_relation(db, sql, parameters) as relation:
        if format == "table":
            width = shutil.get_terminal_size().columns if out.isatty() else 10_000
            relation.show(max_rows=MOST_TABLE_ROWS, max_width=width, max_col_width=60)
            return
        with TemporaryDirectory() as scratch:
            path = Path(scratch) / "result"
            db.register("query_result", relation)
            db.execute(f"copy query_result to {literal(str(path))} ({COPY_OPTIONS[format]})")
            with path.open("rb") as file:
                shutil.copyfileobj(file, out)
