"""All steps: the one line for cron."""

from pathlib import Path

import polars as pl

from somaticsql.commands.audit import audit_project
from somaticsql.commands.build import build
from somaticsql.commands.report import report
from somaticsql.commands.train import train
from somaticsql.database.writing import locked
from somaticsql.project.settings import read_project


def run(folder: str | Path = ".") -> dict[str, pl.DataFrame]:
    """Build, train, audit and report. Returns what each step that has a result returned, by its name."""
    with locked(read_project(folder)):
        results = {"build": build(folder), "train": train(folder), "audit": audit_project(folder)}
        report(folder)
    return results
