"""A connection for your own SQL."""

from contextlib import suppress
from pathlib import Path

from duckdb import DuckDBPyConnection

from somaticsql.database.connection import FORMAT_VERSION, WAREHOUSE_FILE, format_of, limit_memory, open_database
from somaticsql.errors import InputError
from somaticsql.project.settings import Project, Settings, read_project


def connect(folder: str | Path = ".") -> DuckDBPyConnection:
    """A read-only DuckDB connection. It keeps showing the warehouse as it was when opened.

    A warehouse of an earlier format is brought to the present one first.
    """
    path = Path(folder) / WAREHOUSE_FILE
    if not path.is_file():
        raise InputError(f"{path}: no such file. Run `somaticsql build` first, or pass -C FOLDER.")
    memory = None
    with suppress(InputError):  # a warehouse can be read without its project file
        memory = read_project(folder).settings.memory
    if format_of(db := open_database(path)) in range(1, FORMAT_VERSION):
        from somaticsql.updating.migration import migrate

        db.close()
        migrate(Project(Path(folder).resolve(), Settings(memory=memory)))
        db = open_database(path)
    limit_memory(db, memory, path)
    return db
