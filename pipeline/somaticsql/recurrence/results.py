"""What the two protocols share: the runs that they train, and how their scores and models are stored."""

import io
from collections import defaultdict
from typing import Any

import polars as pl
from duckdb import DuckDBPyConnection

from somaticsql.database.connection import column, insert, rows
from somaticsql.progress import log
from somaticsql.project.model_files import write_named
from somaticsql.project.settings import Project
from somaticsql.recurrence.examples import Examples, FeatureSource
from somaticsql.training import saved
from somaticsql.training.booster import Array, Fitted

Run = dict[str, Any]  # dataset, cohort and threshold


def runs_by_dataset(db: DuckDBPyConnection, runs: str) -> dict[str, list[Run]]:
    found = defaultdict(list)
    for run in rows(db, f"select dataset, cohort, threshold from {runs} order by all"):
        found[run["dataset"]].append(run)
    return found


def training_folds(db: DuckDBPyConnection) -> dict[int | None, list[int]]:
    """The folds to learn from, for each held-out fold, and under None for the model that is saved."""
    return dict(db.execute("select held_out, folds from internal.training_folds order by all").fetchall())


def scores_of(name: str, model: Fitted, examples: Examples) -> pl.DataFrame:
    keys = examples.rows["dataset", "cohort", "threshold", "split", "variant_id"]
    return keys.with_columns(model=pl.lit(name), score=model.scores(examples.features))


def note_left_out(db: DuckDBPyConnection, source: FeatureSource, name: str) -> None:
    for note in source.left_out:
        log.info(f"{name} model: {note}")
    insert(db, "internal.features_left_out", [{"model": name, "note": note} for note in source.left_out])


def note_missing(db: DuckDBPyConnection, source: FeatureSource, dataset: str, name: str) -> None:
    insert(
        db, "internal.missing_features", [row | {"dataset": dataset, "model": name} for row in source.missing.rows()]
    )


def save_models(
    db: DuckDBPyConnection,
    project: Project,
    name: str,
    source: FeatureSource,
    models: list[tuple[Run, Fitted, Array | None]],
) -> None:
    """One dataset's models that have learnt from every chromosome, each with its features' importance if known."""
    background_file = None
    if any(feature.group == "background" for feature in source.features):
        dataset = models[0][0]["dataset"]
        rates = db.sql("from internal.training_background where dataset = ? order by all", params=[dataset]).pl()
        rates.write_parquet(file := io.BytesIO())
        background_file = write_named(project.folder, f"{dataset} background", "parquet", file.getvalue())
    for run, model, importance in models:
        [base_rate] = column(
            db,
            """select base_rate from internal.planned_runs
            where dataset = $dataset and cohort = $cohort and threshold = $threshold""",
            **run,
        )
        features = [feature.name for feature in source.features]
        record = saved.Record(
            model=name, **run, base_rate=base_rate, features=features, background_file=background_file
        )
        saved.save(db, project.folder, model, record, importance)
