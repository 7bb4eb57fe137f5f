"""A connection for your own SQL."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from somaticsql.database.connection import open_database, warehouse_path


def connect(folder: str | Path = ".") -> DuckDBPyConnection:
    """A read-only DuckDB connection. It keeps showing the warehouse as it was when opened."""
    return open_database(warehouse_path(folder))
