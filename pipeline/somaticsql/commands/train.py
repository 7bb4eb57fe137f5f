"""Fit and score the models."""

from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa

from somaticsql.database.connection import column, insert, rows, warehouse_path
from somaticsql.database.writing import rewriting
from somaticsql.features.catalog import read_catalog
from somaticsql.features.matrix import feature_batches
from somaticsql.folders import read_sql
from somaticsql.loading.reference import open_genome
from somaticsql.progress import log, progress
from somaticsql.project.settings import read_project
from somaticsql.training import paper


def train(folder: str | Path = ".") -> pl.DataFrame:
    """Fit a recurrence model for each cohort, and score it beside its baselines.

    Returns the cross-validated rows of `model_metrics`.
    """
    project = read_project(folder)
    warehouse_path(folder)
    with rewriting(project) as db:
        db.execute("delete from training_runs; delete from model_predictions; delete from model_metrics")
        db.execute("create temp table examples as select * from training_variants")
        db.execute("create temp table candidates as select dataset, cohort, threshold from cohorts")
        db.execute(f"create temp table balanced as {read_sql('steps/balanced_sets')}")
        db.execute(f"insert into training_runs by name {read_sql('steps/training_runs')}")
        db.execute(f"create temp table scores as {read_sql('steps/baselines')}")
        runs = rows(db, "select dataset, cohort, threshold from training_runs where reason is null order by all")
        if runs:
            catalog = read_catalog(db, project)
            wanted = project.settings.train.features or "paper"
            features = catalog.select(wanted)
            for sentence in catalog.left_out(wanted):
                log.info(sentence)
            genome = open_genome(db, project, column(db, "select build from project")[0])
        with progress("Training", len(runs)) as advance:
            for run in runs:
                db.execute(
                    """create or replace temp table selection as select * from balanced
                    where dataset = $dataset and cohort = $cohort and threshold = $threshold""",
                    run,
                )
                batches, matrices = zip(*feature_batches(db, features, genome, "variant_id"), strict=True)
                variants = pl.DataFrame(pa.Table.from_batches(batches))
                labels, folds = variants["is_recurrent"].to_numpy(), variants["fold"].to_numpy()
                scores = paper.out_of_fold_scores(np.hstack(matrices).T, labels, folds, project.settings.train.seed)
                insert(db, "scores", variants.select(*run, "variant_id", model=pl.lit("paper"), score=scores))
                advance(1)
        db.execute(f"insert into model_predictions by name {read_sql('steps/model_predictions')}")
        db.execute(f"insert into model_metrics by name {read_sql('steps/model_metrics')}")
        return db.sql("select * from model_metrics where split = 'cv' and balance = 'none' order by all").pl()
