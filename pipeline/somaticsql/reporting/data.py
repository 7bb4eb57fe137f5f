"""The result of one of the report's queries."""

import base64
import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection

from somaticsql.database.connection import literal, rows

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True)
class Data:
    sql: str  # with the parameters written in, ready to paste
    rows: list[dict[str, Any]]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def first(self) -> dict[str, Any]:
        return self.rows[0]

    def first_of_each(self, name: str) -> "Data":
        """The first row for each value of a column."""
        firsts: dict[Any, dict[str, Any]] = {}
        for row in self.rows:
            firsts.setdefault(row[name], row)
        return Data(self.sql, list(firsts.values()))

    @property
    def download(self) -> str:
        """The rows as a CSV file in a data address. Text that a spreadsheet would run gets a leading '."""
        text = io.StringIO()
        for row in [list(self.first), *(row.values() for row in self.rows)]:
            csv.writer(text).writerow(
                f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_STARTS) else cell
                for cell in row
            )
        return "data:text/csv;charset=utf-8;base64," + base64.b64encode(text.getvalue().encode()).decode()


def fetch(db: DuckDBPyConnection, sql: str, parameters: dict[str, Any]) -> Data:
    """Run a query with those of the parameters that it names."""
    used = {name: parameters[name] for name in re.findall(r"\$(\w+)", sql) if name in parameters}
    shown = re.sub(r"\$(\w+)", lambda found: _as_sql(used[found[1]]) if found[1] in used else found[0], sql)
    return Data(shown.strip(), rows(db, sql, **used))


def _as_sql(value: Any) -> str:
    return "null" if value is None else literal(value) if isinstance(value, str) else str(value)
