"""The values of the user's SQL models ([features] models) for the variants that are to be scored.

A variant's value must not depend on what else is in its file. So one that the warehouse has takes its stored value.
For a new one the SQL is run on that variant alone, but only if doing so gives the stored values of known variants:
a model that counts or ranks variants has no value for one that was not there.
"""

import re
from contextlib import chdir

import duckdb
import polars as pl
from duckdb import DuckDBPyConnection

from somaticsql.database.connection import column, identifier
from somaticsql.database.graph import Graph
from somaticsql.database.models import Model
from somaticsql.database.user_models import read_user_models
from somaticsql.features.annotation import model_features
from somaticsql.project.settings import Project
from somaticsql.updating.work import project_graph

ABOUT_ONE_VARIANT = ["variants", "consequences"]  # the relations that a file to score can fill by itself
N_VARIANTS_TRIED = 1000
SCHEMA = re.compile(r"""(?i)(?<![\w'"])("?(warehouse|main)"?\.)+""")  # a name with one passes over a `with`


def with_feature_models(
    db: DuckDBPyConnection, own_db: DuckDBPyConnection, project: Project, asked: pl.DataFrame
) -> pl.DataFrame:
    """Make each model's table in the file's own database. `unknown_to` names a model that has no value for a row."""
    unknown: dict[str, str] = {}
    if names := project.settings.features.models:
        model_features(db, project.settings.features)  # refuses a name that is no model
        graph = project_graph(db, project, read_user_models(project.folder))
        db.register("/asked", asked["variant_id"].drop_nulls().unique().to_frame())
    for name in names:
        table = f"warehouse.main.{identifier(name)}"
        values = db.sql(f'from {table} semi join "/asked" using (variant_id)').to_arrow_table()
        own_db.register("stored", values)
        own_db.execute(f"create table {table} as from stored")
        [model] = graph.makers.get(f"main.{name.lower()}", [None])
        if isinstance(model, Model) and graph.depends_on_calls(model):
            new = f'from "/asked" anti join variants using (variant_id) anti join {table} using (variant_id)'
            with chdir(project.folder):
                lacking = _add_new_variants(db, own_db, graph, model, column(db, new))
            unknown |= dict.fromkeys(lacking, name)
    return asked.with_columns(
        unknown_to=pl.col("variant_id").replace_strict(unknown, default=None, return_dtype=pl.String)
    )


def _add_new_variants(
    db: DuckDBPyConnection, own_db: DuckDBPyConnection, graph: Graph, model: Model, new: list[str]
) -> set[str]:
    """Returns those that get no value."""
    own = [
        node for node in graph.in_order([model]) if isinstance(node, Model) and node.is_users and node.kind == "table"
    ]
    own = [node for node in own if graph.depends_on_calls(node)]
    if not (new and _is_about_one_variant(db, own, model)):
        return set(new)
    failed: set[str] = set()
    waiting = [new]
    while waiting:  # a variant on which the SQL fails must not take the others with it
        some = waiting.pop()
        try:
            own_db.register("fresh", _each_alone(db, own_db, own, some))
            own_db.execute(f"insert into {model.relation} from fresh")
        except duckdb.Error:
            waiting += [some[::2], some[1::2]] if len(some) > 1 else []
            failed.update(some if len(some) == 1 else ())
    others = {maker for node in own for maker in graph.inputs(node)} - set(own)
    # With no row, a value is missing as in training, unless the row would come from other counts of calls.
    if graph.using_hand_made.isdisjoint(own) and not any(
        graph.depends_on_calls(one) and one.name.removeprefix("main.") not in ABOUT_ONE_VARIANT for one in others
    ):
        return failed
    return set(new) - set(column(own_db, f"select variant_id from {model.relation}"))


def _is_about_one_variant(db: DuckDBPyConnection, own: list[Model], model: Model) -> bool:
    tried = column(db, f"select variant_id from variants order by md5(variant_id) limit {N_VARIANTS_TRIED}")
    stored = db.sql(f"from {model.relation} where variant_id in (select unnest($tried))", params={"tried": tried}).pl()
    try:
        return _each_alone(db, db, own, tried).sort("variant_id").equals(stored.sort("variant_id"))
    except duckdb.Error:  # not all SQL can be run for one variant at a time
        return False


def _each_alone(
    db: DuckDBPyConnection, described_in: DuckDBPyConnection, own: list[Model], variants: list[str]
) -> pl.DataFrame:
    """The last model's rows, each from a run in which its variant is the only one. All else is the warehouse's."""
    for name in ABOUT_ONE_VARIANT:
        sql = f"from {name} where variant_id in (select unnest($variants))"
        db.register(f"/{name}", described_in.sql(sql, params={"variants": variants}).to_arrow_table())
    ctes = [f'{name} as (from "/{name}" where variant_id = "/one"."/id")' for name in ABOUT_ONE_VARIANT]
    ctes += [f"{identifier(model.path.stem)} as ({SCHEMA.sub('', model.sql).strip().rstrip(';')}\n)" for model in own]
    return db.sql(
        f"""select "/row".* from (select variant_id as "/id" from "/variants") as "/one", lateral (
            with {", ".join(ctes)} from {identifier(own[-1].path.stem)} where variant_id = "/one"."/id"
        ) as "/row" """
    ).pl()
