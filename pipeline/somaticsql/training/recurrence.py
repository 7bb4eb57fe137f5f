"""Train the recurrence models of a warehouse under its protocol, and fill the result tables."""

import io

import polars as pl
from duckdb import DuckDBPyConnection

from somaticsql.auditing.metrics import store_intervals
from somaticsql.database.connection import column
from somaticsql.database.steps import create_from, insert_from
from somaticsql.features.catalog import read_catalog
from somaticsql.folders import read_sql
from somaticsql.project.model_files import write_named
from somaticsql.project.settings import Project
from somaticsql.training import saved
from somaticsql.training.default_protocol import train_default
from somaticsql.training.examples import FeatureSource
from somaticsql.training.fits import Fits
from somaticsql.training.paper_protocol import train_paper
from somaticsql.training.tables import RUN, Final, add_scores, scores_of

METRIC_KEYS = [*RUN, "model", "split", "balance"]


def train_recurrence(db: DuckDBPyConnection, project: Project, fits: Fits) -> None:
    settings = project.settings.train
    create_from(db, "examples")
    db.execute("insert into selected_variants by name select * from variant_excess where q_value < 0.05")
    create_from(db, "candidates", is_paper=settings.protocol == "paper")
    create_from(db, "balanced")
    insert_from(db, "training_runs")
    if not column(db, "select count(*) from training_runs where reason is null")[0]:
        return
    db.execute(read_sql("steps/start_training"))
    finals = []
    if settings.protocol == "default" or settings.compare:
        finals += train_default(db, project, fits)
    if settings.protocol == "paper" or settings.compare:
        finals += train_paper(db, project, fits)
    _save(db, project, finals)
    db.execute(read_sql("steps/mark_chosen"))
    _profile_shape(db, project)
    _test_outside(db, finals)
    insert_from(db, "held_out_scores", "baselines")
    insert_from(db, "model_predictions")
    insert_from(db, "model_metrics")
    create_from(db, "resampled_predictions")
    store_intervals(db, "model_metrics", "resampled_predictions", METRIC_KEYS, project.settings.audit.resamples)


def _save(db: DuckDBPyConnection, project: Project, finals: list[Final]) -> None:
    backgrounds: dict[str, str] = {}
    for final in finals:
        dataset, features = final.run["dataset"], final.source.features
        has_background = any(feature.group == "background" for feature in features)
        if has_background and dataset not in backgrounds:
            rates = db.sql("select * from background where dataset = ? order by all", params=[dataset]).pl()
            rates.write_parquet(file := io.BytesIO())
            backgrounds[dataset] = write_named(project.folder, f"{dataset} background", "parquet", file.getvalue())
        [base_rate] = column(db, read_sql("steps/base_rate"), **final.run)
        record = saved.Record(
            model=final.name,
            **final.run,
            base_rate=base_rate,
            features=[feature.name for feature in features],
            background_file=backgrounds[dataset] if has_background else None,
        )
        saved.save(db, project.folder, final.model, record, final.importance)


def _profile_shape(db: DuckDBPyConnection, project: Project) -> None:
    catalog = read_catalog(db, project)
    if features := [feature for feature in catalog.named("shape") if feature.name not in catalog.lacking]:
        chosen = (
            "select * from evaluated semi join (from training_runs where is_chosen) using (dataset, cohort, threshold)"
        )
        examples = FeatureSource(db, project, features).examples(chosen, "variant_id")
        values = pl.DataFrame(examples.features, [feature.name for feature in features], nan_to_null=True)
        db.register("shapes", values.hstack(examples.rows["dataset", "cohort", "is_recurrent"]))
        insert_from(db, "shape_profiles")


def _test_outside(db: DuckDBPyConnection, finals: list[Final]) -> None:
    if column(db, "select count(distinct dataset) from cohorts")[0] < 2:
        return
    create_from(db, "outside")
    db.execute("insert into evaluated by name select * exclude (draw_rank) from outside")
    # A model meets outside variants as `predict` would: with the background rates that it was trained with.
    for source in dict.fromkeys(final.source for final in finals):
        examples = source.examples("select * replace (dataset as own_dataset) from outside", "split, variant_id")
        for final in finals:
            own = examples.where(**final.run)
            if final.source is source and len(own.rows):
                add_scores(db, final.name, [scores_of(final.model, own, final.run)])
