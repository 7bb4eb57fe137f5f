"""All steps that are out of date: the one line for cron."""

from pathlib import Path

import polars as pl

from somaticsql.commands import audit, train
from somaticsql.commands.query import query
from somaticsql.database import summaries
from somaticsql.database.models import LATER_STAGES
from somaticsql.progress import log
from somaticsql.project.settings import read_project
from somaticsql.updating.update import Request, update

RESULTS = {
    "build": {"build": summaries.LINES, "decisions": summaries.DECISIONS, "passed_over": summaries.PASSED_OVER},
    "recurrence": {"train": train.RESULT},
    "audit": {"audit": audit.RESULT},
}


def run(
    folder: str | Path = ".", *, allow_shrink: bool = False, scheduler: str | None = None
) -> dict[str, pl.DataFrame]:
    """Build, train, audit and report, each only if its inputs have changed.

    Returns what `build`, `train` and `audit` would, by name, for those that ran. With a build come `decisions` and
    `passed_over`: how each source was understood, and the files that were not loaded.
    """
    request = Request("run", (), ["build", *LATER_STAGES, "report"], allow_shrink, scheduler)
    done = update(read_project(folder), request)
    if not done:
        log.info("Everything is up to date.")
    return {name: query(sql, folder) for step in RESULTS if step in done for name, sql in RESULTS[step].items()}
