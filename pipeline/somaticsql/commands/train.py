"""Fit and score the models."""

from pathlib import Path

import polars as pl

from somaticsql.commands.query import query
from somaticsql.project.settings import read_project
from somaticsql.updating.update import Request, update

RESULT = "select * from chosen_metrics where split = 'cv' and balance = 'none' order by all"


def train(folder: str | Path = ".", *, scheduler: str | None = None) -> pl.DataFrame:
    """Fit the recurrence models and, where labels are loaded, the driver models, which are then audited.

    Builds first if the warehouse is out of date.
    Returns the cross-validated rows of `model_metrics` at the chosen thresholds.
    """
    update(read_project(folder), Request("train", ["recurrence", "drivers", "audit"], scheduler=scheduler))
    return query(RESULT, folder)
