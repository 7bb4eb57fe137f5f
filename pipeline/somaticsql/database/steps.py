"""Run the selects in sql/steps, which Python calls for between its own steps."""

from typing import Any

from duckdb import DuckDBPyConnection

from somaticsql.folders import read_sql


def create_from(db: DuckDBPyConnection, table: str, step: str | None = None, **parameters: Any) -> None:
    """Make a temporary table from a step, by default that of the same name."""
    db.execute(f"create or replace temp table {table} as {read_sql(f'steps/{step or table}')}", parameters)


def insert_from(db: DuckDBPyConnection, table: str, step: str | None = None, **parameters: Any) -> None:
    db.execute(f"insert into {table} by name {read_sql(f'steps/{step or table}')}", parameters)
