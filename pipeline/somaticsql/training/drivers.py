"""Train the driver models of a warehouse, and fill their result tables."""

import re
from dataclasses import replace

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection

from somaticsql.database.connection import column, insert, rows
from somaticsql.database.steps import create_from
from somaticsql.errors import InputError, suggestion
from somaticsql.features.residues import ResidueFeatures, residue_features
from somaticsql.folders import read_sql
from somaticsql.progress import log, progress
from somaticsql.project.settings import Project
from somaticsql.training import driver, saved
from somaticsql.training.booster import NO_FOLD, calibration
from somaticsql.training.driver_scores import NO_COHORT, WITH_COHORT, store_profiles
from somaticsql.training.fits import Fits

FEWEST_MIXED_GENES = 10
N_PROFILES = 2
# A user's benchmark whose SQL names one of these takes its labels from donor counts.
COUNTS = re.compile(
    r"(?i)\b(\w*calls|\w+_counts|cohort_variants|\w*rec_variants|synth_variants|hotspots|variant_excess)\b"
)


def train_drivers(db: DuckDBPyConnection, project: Project, fits: Fits) -> None:
    for benchmark, is_from_counts in _benchmarks(db, project).items():
        create_from(db, "targets", "driver_targets", benchmark=benchmark)
        found = residue_features(db, project.settings.train.protein_model_name, project.settings.features.scores)
        _note_numbering(db, benchmark)
        names = {NO_COHORT: [name for name in found.columns if name not in found.from_cohorts]}
        if not is_from_counts and column(db, "select count(*) from target_calls")[0]:
            names[WITH_COHORT] = list(found.columns)
        for model, features in names.items():
            _train(
                db,
                project,
                fits,
                saved.Record(model=model, benchmark=benchmark, base_rate=0.5, features=features),
                found,
            )
    if column(db, "select count(*) from saved_models where benchmark is not null")[0]:
        shown = """select gene from driver_gene_intersection semi join gene_proteins using (gene)
            semi join saved_models using (benchmark) group by gene order by max(n_drivers) desc, gene"""
        store_profiles(db, project, column(db, shown)[:N_PROFILES])


def _benchmarks(db: DuckDBPyConnection, project: Project) -> dict[str, bool]:
    """The benchmarks to train on, and whether each one's labels are donor counts."""
    found = {row["benchmark"]: row for row in rows(db, read_sql("steps/driver_benchmarks"))}
    asked = project.settings.train.benchmarks
    for name in set(asked or ()) - set(found):
        raise InputError(f"[train] benchmarks names '{name}', which has no labels. {suggestion(name, found)}")
    chosen = {}
    for name, row in found.items():
        if name in asked if asked is not None else row["is_usual"]:
            if row["n_mixed_genes"] < FEWEST_MIXED_GENES:
                log.info(f"No driver model for {name}: under {FEWEST_MIXED_GENES} of its genes have both labels.")
                continue
            own_sql = [
                path.read_text(encoding="utf-8")
                for path in project.folder.glob("sql/**/benchmarks/*.sql")
                if path.stem == name
            ]
            chosen[name] = row["is_from_cohorts"] or any(map(COUNTS.search, own_sql))
    return chosen


def _note_numbering(db: DuckDBPyConnection, benchmark: str) -> None:
    db.execute(
        """insert into isoform_numbering
        select $benchmark, if(numbering = 'targets', 'labels', 'calls') as side, count(*),
            count(*) filter (where place != residue), count(*) filter (where place is null)
        from renumbered semi join gene_proteins using (gene) group by side""",
        {"benchmark": benchmark},
    )


def _train(db: DuckDBPyConnection, project: Project, fits: Fits, record: saved.Record, found: ResidueFeatures) -> None:
    settings = project.settings.train
    folds = found.rows["cluster_fold" if settings.folds == "similar" else "fold"].to_numpy()
    labels, weights = found.rows["is_driver"].to_numpy(), found.rows["weight"].to_numpy()
    features = found.matrix(record.features)
    held_out = [NO_FOLD, *np.unique(folds).tolist()]
    jobs = []
    for fold in held_out:
        own = np.flatnonzero((folds != fold) & (weights > 0))
        if not len(own):
            raise InputError(
                f"In {record.benchmark}, all genes with both labels fall in one fold. Change the seed or the clusters."
            )
        embeddings = found.embeddings[found.embedding_rows[own]]
        jobs.append(driver.Job(features[own], embeddings, labels[own], weights[own], settings.seed))
    with progress(f"Training {record.model}", len(jobs)) as advance:
        final, *models = [result["model"] for result in fits.run(driver.fit, jobs, advance)]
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
    insert(db, "driver_predictions", scores)
    slope, intercept = calibration(margins[weights > 0], labels[weights > 0], weights[weights > 0])
    record.protein_model = settings.protein_model_name
    saved.save(db, project.folder, replace(final, slope=slope, intercept=intercept), record)
