"""The models in a project's own `sql/`, and the two folders there whose models have a meaning."""

from dataclasses import replace
from pathlib import Path

import duckdb

from somaticsql.database.connection import identifier, literal
from somaticsql.database.models import Model
from somaticsql.database.statements import located
from somaticsql.errors import InputError

# For each folder: our model that gathers it, the column for the file's name, and the columns that a file needs.
GATHERED = {
    "cohorts": ("user_cohorts", "cohort", ["donor_id"]),
    "benchmarks": ("user_benchmarks", "benchmark", ["gene", "is_driver"]),
}


def with_user_models(ours: list[Model], folder: Path) -> list[Model]:
    theirs = [_read(path) for path in sorted(folder.rglob("*.sql")) if not path.name.startswith(".")]
    taken = {name.lower(): "somaticsql" for model in ours for name in model.names}
    for model in theirs:
        for name in model.names:
            if owner := taken.get(name.lower()):
                raise InputError(f"{model.path}: {owner} defines {name} already. Choose another name.")
            taken[name.lower()] = str(model.path)
    return [_gathering(model, theirs) for model in ours] + theirs


def _read(path: Path) -> Model:
    try:
        model = Model(path, path.read_text(encoding="utf-8-sig"), is_users=True)
        with duckdb.connect() as parser:
            statements = parser.extract_statements(model.sql)
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save the file as UTF-8.") from None
    except duckdb.Error as error:
        raise InputError(located(error, path)) from None
    is_select = statements and statements[-1].type == duckdb.StatementType.SELECT
    if not model.macros and not (is_select and (len(statements) == 1 or "pivot" in model.sql.lower())):
        raise InputError(f"{path} must hold one select, which the file's name names, or else only macros.")
    needed = GATHERED[path.parent.name][2] if path.parent.name in GATHERED and not model.macros else []
    return replace(model, needs_columns=tuple(needed))


def _gathering(model: Model, theirs: list[Model]) -> Model:
    """Our empty relation gives the columns and their types; each of the user's adds its rows."""
    for folder, (gatherer, label, _) in GATHERED.items():
        if model.path.stem == gatherer:
            parts = [
                f"union all by name select {literal(own.path.stem)} as {label}, "
                f"columns(lambda name: lower(name) != '{label}') from {identifier(own.path.stem)}\n"
                for own in theirs
                if own.path.parent.name == folder and own.needs_columns
            ]
            return replace(model, sql="".join([model.sql, *parts]))
    return model
