"""Train the driver models of a warehouse, and fill their result tables."""

from dataclasses import replace

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection

from somaticsql.database.connection import insert, rows
from somaticsql.database.queries import execute, query_text
from somaticsql.drivers import recipe
from somaticsql.drivers.residues import ResidueFeatures, residue_features
from somaticsql.drivers.scoring import NO_COHORT, WITH_COHORT
from somaticsql.errors import InputError, suggestion
from somaticsql.progress import log, progress
from somaticsql.project.settings import Project
from somaticsql.training import saved
from somaticsql.training.booster import calibration
from somaticsql.training.fits import Fits
from somaticsql.updating.work import Work

FEWEST_MIXED_GENES = 10
LABELS = """
    select row_number() over (order by label_id) as number, * exclude (benchmark), true as is_label
    from internal.driver_labels where benchmark = $benchmark
"""


def fit_drivers(db: DuckDBPyConnection, work: Work) -> None:
    settings, fits = work.project.settings, Fits(work, "drivers")
    for benchmark, is_from_counts in _benchmarks(db, work.project).items():
        labels = execute(db, LABELS, benchmark=benchmark).pl()
        found = residue_features(db, labels, benchmark, settings.train.protein_model_name, settings.features.scores)
        numbering = query_text(db, "numbering_counts", targets=labels)
        execute(db, f"insert into internal.isoform_numbering by name {numbering}", benchmark=benchmark)
        names = {NO_COHORT: [name for name in found.columns if name not in found.from_cohorts]}
        if is_from_counts:
            log.info(f"The labels of {benchmark} depend on the calls, so its driver model gets no feature from them.")
        elif found.rows["has_calls"].any():
            names[WITH_COHORT] = list(found.columns)
        for model, features in names.items():
            record = saved.Record(model=model, benchmark=benchmark, base_rate=0.5, features=features)
            _train(db, work.project, fits, record, found)
    fits.conclude()


def _benchmarks(db: DuckDBPyConnection, project: Project) -> dict[str, bool]:
    """The benchmarks to train on, and whether each one's labels come from donor counts."""
    found = {row["benchmark"]: row for row in rows(db, "select * from internal.driver_benchmarks order by benchmark")}
    asked = project.settings.train.benchmarks
    for name in set(asked or ()) - set(found):
        raise InputError(f"[train] benchmarks names '{name}', which has no labels. {suggestion(name, found)}")
    chosen = {}
    for name, row in found.items():
        if name in asked if asked is not None else row["is_default"]:
            if row["n_mixed_genes"] < FEWEST_MIXED_GENES:
                log.info(f"No driver model for {name}: under {FEWEST_MIXED_GENES} of its genes have both labels.")
            else:
                chosen[name] = row["is_from_counts"]
    return chosen


def _train(db: DuckDBPyConnection, project: Project, fits: Fits, record: saved.Record, found: ResidueFeatures) -> None:
    settings = project.settings.train
    folds = found.rows["cluster_fold" if settings.folds == "similar" else "fold"].to_numpy()
    labels, weights = found.rows["is_driver"].to_numpy(), found.rows["weight"].to_numpy()
    features = found.matrix(record.features)
    held_out = [None, *np.unique(folds).tolist()]  # None for the model that is saved
    jobs = []
    for fold in held_out:
        own = np.flatnonzero((folds != fold) & (weights > 0))
        if not len(own):
            raise InputError(
                f"In {record.benchmark}, all genes with both labels fall in one fold. Change the seed or the clusters."
            )
        embeddings = found.embeddings[found.embedding_rows[own]]
        jobs.append(recipe.Job(features[own], embeddings, labels[own], weights[own], settings.seed))
    with progress(f"Training {record.model}", len(jobs)) as advance:
        final, *models = [result["model"] for result in fits.run(recipe.fit, jobs, advance)]
    margins = np.empty(len(labels))
    for fold, model in zip(held_out[1:], models, strict=True):
        own = folds == fold
        margins[own] = (
            model.margins(features[own]) + model.embedding_margins(found.embeddings)[found.embedding_rows[own]]
        )
    scores = found.rows.select(
        "label_id",
        benchmark=pl.lit(record.benchmark),
        predictor=pl.lit(record.model),
        score=1 / (1 + np.exp(-margins)),
    )
    insert(db, "internal.driver_predictions", scores)
    slope, intercept = calibration(margins[weights > 0], labels[weights > 0], weights[weights > 0])
    record.protein_model = settings.protein_model_name
    saved.save(db, project.folder, replace(final, slope=slope, intercept=intercept), record)
