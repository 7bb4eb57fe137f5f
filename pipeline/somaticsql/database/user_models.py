"""The models in a project's own `sql/`, and the two folders there whose models have a meaning."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import duckdb

from somaticsql.database.connection import literal
from somaticsql.database.models import Model
from somaticsql.database.statements import located
from somaticsql.database.syntax import references
from somaticsql.errors import InputError

# For each folder: our model that gathers it, the column for the file's name, and the columns that a file needs.
GATHERED = {
    "cohorts": ("internal.user_cohorts", "cohort", ("donor_id",)),
    "benchmarks": ("internal.user_benchmarks", "benchmark", ("gene", "is_driver")),
}


def model_paths(folder: Path) -> list[Path]:
    return [path for path in sorted((folder / "sql").rglob("*.sql")) if not path.name.startswith(".")]


def read_user_models(folder: Path) -> list[Model]:
    return [_read(path) for path in model_paths(folder)]


def _read(path: Path) -> Model:
    try:
        model = Model(path, path.read_text(encoding="utf-8-sig"), is_users=True)
        statements = duckdb.extract_statements(model.sql)
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save the file as UTF-8.") from None
    except duckdb.Error as error:
        raise InputError(located(error, path)) from None
    kinds = [statement.type.name for statement in statements]
    if model.kind == "macro" and set(kinds) == {"CREATE"}:
        return model
    if kinds not in (["SELECT"], ["MULTI"]):  # a pivot is the second
        raise InputError(f"{path} must hold one select, which the file's name names, or else only macros.")
    return replace(model, needs_columns=GATHERED[path.parent.name][2] if path.parent.name in GATHERED else ())


def paths_read(folder: Path) -> set[str]:
    """The paths and globs that the project's models write where they read a table. Not all need be of files."""
    texts = [path.read_bytes().decode("utf-8-sig", "replace") for path in model_paths(folder)]
    if not texts:
        return set()
    with duckdb.connect() as parser:
        found = references(parser, texts)
    paths = {text for own in found for text in own.texts if re.fullmatch(r"(?!~\w).*\w.*", text)}
    return {path for path in paths if not os.path.isdir(folder / path)}  # noqa: PTH112 (it takes any text)


def check_names(theirs: list[Model], ours: Iterable[str]) -> None:
    taken = dict.fromkeys(ours, "somaticsql")
    for model in theirs:
        for name in model.names:
            if owner := taken.get(name):
                plain = name.removeprefix("main.").removesuffix("()")
                raise InputError(f"{model.path}: {owner} defines {plain} already. Choose another name.")
            taken[name] = str(model.path)


def gathering(model: Model, theirs: list[Model]) -> Model:
    """Our empty relation gives the columns and their types; each of the user's adds its rows."""
    for folder, (gatherer, label, _) in GATHERED.items():
        if model.name == gatherer:
            parts = [
                f"union all by name select {literal(own.path.stem)} as {label}, "
                f"columns(lambda name: lower(name) != '{label}') from {own.relation}\n"
                for own in theirs
                if own.path.parent.name == folder and own.needs_columns
            ]
            return replace(model, sql="".join([model.sql, *parts]), gathers_users=bool(parts))
    return model
