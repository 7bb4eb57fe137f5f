"""The tables that Python writes, the list of what somaticsql made, and the comments on all of it."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache

import duckdb
from duckdb import DuckDBPyConnection
from msgspec import Struct

from somaticsql import folders
from somaticsql.database.connection import FORMAT_VERSION, column, identifier, insert, literal, rows
from somaticsql.database.models import Model
from somaticsql.errors import InputError

# The files in warehouse/ whose tables last for ever, and those whose tables last until somaticsql itself changes.
LASTING, PER_RELEASE = ("history",), ("consequence_terms", "settings", "raw", "results")
RELATIONS = """
    select lower(schema_name || '.' || name), kind from (
        select 'view' as kind, view_name as name, database_name, schema_name from duckdb_views()
        union all select 'table', table_name, database_name, schema_name from duckdb_tables()
    )
    where database_name = current_database()
"""


class Built(Struct):
    """A row of `internal.built`."""

    name: str
    kind: str
    subject: str | None = None
    stage: str | None = None
    definition: str | None = None
    content: str | None = None
    columns: list[str] | None = None
    is_done: bool = True


def relations(db: DuckDBPyConnection) -> dict[str, str]:
    """Each table and view in the file, whoever made it, with its kind."""
    return dict(db.execute(RELATIONS).fetchall())


def quoted(name: str) -> str:
    schema, _, own = name.removesuffix("()").partition(".")
    return f"{schema}.{identifier(own)}"


def _ddl(files: Iterable[str]) -> str:
    return "\n".join((folders.WAREHOUSE / f"{name}.sql").read_text(encoding="utf-8") for name in files)


@cache
def written_tables(files: tuple[str, ...] = (*LASTING, *PER_RELEASE)) -> dict[str, Model]:
    """The header of each table in warehouse/, by its name."""
    found = re.findall(r"(?m)((?:^--.*\n)+)create table (?:if not exists )?([\w.]+)", _ddl(files))
    return {name: Model(folders.WAREHOUSE / name, header) for header, name in found}


def read_built(db: DuckDBPyConnection) -> dict[str, Built]:
    try:
        return {row["name"]: Built(**row) for row in rows(db, "select * from internal.built")}
    except duckdb.CatalogException:
        return {}  # a new file


def write_built(db: DuckDBPyConnection, built: Iterable[Built]) -> None:
    db.execute("delete from internal.built")
    insert(db, "internal.built", [{name: getattr(own, name) for name in own.__struct_fields__} for own in built])


def drop(db: DuckDBPyConnection, objects: Iterable[tuple[str, str]]) -> None:
    """Each is a kind and a name. Types go last, as tables use them."""
    statements = [
        f"drop {kind} if exists {quoted(name)}" for kind, name in sorted(objects, key=lambda o: o[0] == "type")
    ]
    try:
        db.execute(";".join(["begin", *statements, "commit"]))
    except duckdb.DependencyException as error:
        cause = " ".join(line for line in str(error).splitlines() if " depends on " in line)
        raise InputError(
            f"Your own {cause} A rebuild makes that anew, so it cannot be part of a definition of yours. Store the "
            "values in a plain table (create table NAME as select ...), or use a view, and drop the old one."
        ) from None


def start_anew(db: DuckDBPyConnection) -> None:
    """Drop all that somaticsql made, but for the history, and create the empty tables that Python writes."""
    if built := read_built(db):
        made = [own for own in built.values() if own.kind in ("table", "view", "macro", "type")]
        drop(db, [(own.kind, own.name) for own in made if own.name not in written_tables(LASTING)])
        db.execute("checkpoint warehouse")  # frees their space for the new tables
    check_not_theirs(written_tables(PER_RELEASE), relations(db))
    db.execute(f"begin; {_ddl([*LASTING, *PER_RELEASE])}; commit")
    db.execute(f"delete from warehouse_format; insert into warehouse_format values ({FORMAT_VERSION})")
    db.execute("delete from internal.build_inputs")
    columns = describe(db, written_tables())
    tables = [Built(name, "table", own.subject, columns=columns[name]) for name, own in written_tables().items()]
    write_built(db, [Built("main.so_term", "type"), *tables])


def check_not_theirs(names: Iterable[str], by_hand: dict[str, str]) -> None:
    for name in by_hand.keys() & set(names):
        raise InputError(
            f"The warehouse has your own {by_hand[name]} {name.removeprefix('main.')}, and a model has that name. "
            "Rename one."
        )


def _columns(db: DuckDBPyConnection, name: str) -> list[str]:
    return column(db, f"select name from pragma_table_info({literal(quoted(name))})")


def check_no_added_columns(db: DuckDBPyConnection) -> None:
    """Our tables are written anew, which would lose a column that a user had added to one."""
    built = read_built(db)
    sizes = "select lower(schema_name || '.' || table_name), column_count from duckdb_tables()"
    for table, n_columns in db.execute(f"{sizes} where database_name = current_database()").fetchall():
        if (known := table in built and built[table].columns) and n_columns > len(known):
            name, shown = next(own for own in _columns(db, table) if own not in known), table.removeprefix("main.")
            raise InputError(
                f"The table {shown} has your own column {name}, which a rebuild would lose. Keep it in a table of "
                f"yours (create table NAME as from {quoted(table)}), then remove it: "
                f"alter table {quoted(table)} drop column {identifier(name)}."
            )


@cache
def column_comments() -> dict[str, str]:
    return tomllib.loads((folders.WAREHOUSE / "columns.toml").read_text(encoding="utf-8"))


def describe(db: DuckDBPyConnection, made: dict[str, Model]) -> dict[str, list[str]]:
    """Comment on these relations and macros, and on the public relations' columns. Returns the tables' columns."""
    statements, columns, meanings = [], {}, column_comments()
    for name, model in made.items():
        is_table = model.kind == "table" or name in written_tables()
        if model.kind == "macro":
            kind = "macro table" if re.search(r"\) as table\b", model.sql) else "macro"
        else:
            kind = "table" if is_table else "view"
        if model.kind != "macro" or (name.startswith("main.") and not model.is_users):
            statements.append(f"comment on {kind} {quoted(name)} is {literal(model.comment)}")
        if is_table or (kind == "view" and name.startswith("main.")):
            columns[name] = _columns(db, name)
        for own in columns.get(name, []) if name.startswith("main.") else []:
            if text := meanings.get(f"{name.removeprefix('main.')}.{own}") or meanings.get(own):
                statements.append(f"comment on column {quoted(name)}.{identifier(own)} is {literal(text)}")
    db.execute(";".join(["begin", *statements, "commit"]))
    return columns
