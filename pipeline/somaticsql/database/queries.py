"""Run the queries in sql/: selects that define no relation, and take their inputs from Python."""

import re
from typing import Any

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from somaticsql.database.models import Model, read_models


def _query(name: str) -> Model:
    return next(model for model in read_models() if model.path.stem == name and "takes" in model.tags)


def query_text(db: DuckDBPyConnection, name: str, **inputs: Any) -> str:
    """A query under all that its header says it takes: the inputs, each a select or a frame, and other queries."""
    ctes: dict[str, str] = {}

    def add_taken(query: Model) -> None:
        for taken in query.tags["takes"].split(", "):
            if taken == "nothing" or taken in ctes:
                continue
            if taken not in inputs:
                add_taken(other := _query(taken))
                ctes[taken] = other.sql
            elif isinstance(inputs[taken], str):
                ctes[taken] = inputs[taken]
            else:
                db.register(f"given_{taken}", inputs[taken])
                ctes[taken] = f"from given_{taken}"

    add_taken(query := _query(name))
    if not ctes:
        return query.sql
    above = ", ".join(f"{taken} as (\n{sql}\n)" for taken, sql in ctes.items())
    return re.sub(
        r"(?m)^(with|select)",
        lambda first: f"with {above}{',' if first[0] == 'with' else ' select'}",
        query.sql,
        count=1,
    )


def execute(db: DuckDBPyConnection, sql: str, **parameters: Any) -> DuckDBPyRelation:
    """With those of the parameters that the SQL names."""
    named = set(re.findall(r"\$(\w+)", re.sub("(?m)^ *--.*", "", sql)))
    return db.sql(sql, params={name: value for name, value in parameters.items() if name in named})
