"""Tell the product's objects from those that users made by hand, and describe ours."""

import re
import tomllib

from duckdb import DuckDBPyConnection

from somaticsql import folders
from somaticsql.database.connection import column, identifier, insert, literal
from somaticsql.database.models import Model
from somaticsql.errors import InputError

Object = tuple[str, str]  # kind, name

OBJECTS = """
    select kind, name from (
        select 'view' as kind, view_name as name, database_name, schema_name from duckdb_views()
        union all select 'table', table_name, database_name, schema_name from duckdb_tables()
    )
    where database_name = current_database() and schema_name = 'main'
"""


def relations(db: DuckDBPyConnection) -> set[Object]:
    return set(db.execute(OBJECTS).fetchall())


def drop_ours(db: DuckDBPyConnection) -> set[Object]:
    """Drop what an earlier build made, and return the relations that remain: the user's."""
    if ("table", "built_objects") in relations(db):
        ours = db.execute("select kind, name from built_objects order by kind = 'type'").fetchall()
        db.execute("".join(f"drop {kind} if exists {identifier(name)};" for kind, name in ours))
        db.execute("checkpoint warehouse")  # frees their space for the new tables
    return relations(db)


def create_tables(db: DuckDBPyConnection, models: list[Model], theirs: set[Object]) -> None:
    """Create the tables that Python writes, once it is clear that no name is taken."""
    tables = set(re.findall(r"create table (\w+)", _ddl()))
    for model in models:
        if model.is_users and model.names[0].lower() in tables:
            raise InputError(f"{model.path}: somaticsql has a table of this name. Rename the file.")
    for kind, name in theirs:
        if name.lower() in tables or any(name.lower() == model.names[0].lower() for model in models):
            raise InputError(f"The warehouse has your own {kind} {name}, and a model has that name. Rename one.")
    db.execute(_ddl())


def record_ours(db: DuckDBPyConnection, models: list[Model], theirs: set[Object]) -> None:
    """Note what this build made, and comment on each relation and column."""
    ours = relations(db) - theirs
    macros = {("macro", name) for model in models for name in model.macros}
    types = {("type", name) for name in re.findall(r"create type (\w+)", _ddl())}
    insert(db, "built_objects", [{"kind": kind, "name": name} for kind, name in sorted(ours | macros | types)])

    comments = {model.path.stem: model.comment for model in models}
    for header, name in re.findall(r"((?:^--.*\n)+)create table (\w+)", _ddl(), re.MULTILINE):
        comments[name] = _joined(header)
    statements = [f"comment on {kind} {identifier(name)} is {literal(comments[name])}" for kind, name in ours]

    for model in models:
        for header, name in re.findall(r"((?:^--.*\n)*)create macro (\w+)\(.*\) as table", model.sql, re.MULTILINE):
            statements.append(f"comment on macro table {name} is {literal(_joined(header))}")

    glossary = tomllib.loads((folders.WAREHOUSE / "columns.toml").read_text(encoding="utf-8"))
    names = {name for _, name in ours}
    for relation, name in column(
        db,
        """select (table_name, column_name) from duckdb_columns()
        where database_name = current_database() and schema_name = 'main'""",
    ):
        text = glossary.get(f"{relation}.{name}", glossary.get(name))
        if relation in names and text:
            statements.append(f"comment on column {identifier(relation)}.{identifier(name)} is {literal(text)}")
    db.execute(";".join(["begin", *statements, "commit"]))


def _joined(header: str) -> str:
    return " ".join(header.replace("--", "").split())


def _ddl() -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(folders.WAREHOUSE.glob("*.sql")))
