"""Fit and score the models."""

from pathlib import Path

import polars as pl

from somaticsql.commands.connect import connect
from somaticsql.database.connection import warehouse_path
from somaticsql.database.writing import locked, rewriting
from somaticsql.project.settings import read_project
from somaticsql.training import saved
from somaticsql.training.recurrence import RESULT_TABLES, train_recurrence

SHARED_TABLES = ["saved_models", "feature_importance", "missing_features", "features_left_out"]


def train(folder: str | Path = ".") -> pl.DataFrame:
    """Fit a recurrence model for each cohort, and score it beside its baselines.

    Returns the cross-validated rows of `model_metrics` at the chosen thresholds.
    """
    project = read_project(folder)
    warehouse_path(folder)
    with locked(project):
        with rewriting(project) as db:
            db.execute("".join(f"delete from {table};" for table in RESULT_TABLES + SHARED_TABLES))
            train_recurrence(db, project)
        with connect(folder) as db:
            saved.remove_unlisted(db, project.folder)
            return db.sql("select * from chosen_metrics where split = 'cv' and balance = 'none' order by all").pl()
