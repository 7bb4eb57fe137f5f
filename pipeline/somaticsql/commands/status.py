"""What is loaded, and what is stale and why."""

from pathlib import Path

import polars as pl

from somaticsql.commands.connect import connect
from somaticsql.database import summaries
from somaticsql.database.models import LATER_STAGES
from somaticsql.project.fingerprint import take_fingerprint
from somaticsql.project.settings import read_project
from somaticsql.updating.state import State, read_state, stale_steps

SHOWN = {
    "sources": summaries.LINES,
    "runs": """select run, command, array_to_string(steps, ' ') as steps,
        strftime(finished_at, '%Y-%m-%d %H:%M') as finished_utc, seconds from runs order by run desc limit 5""",
    "changes": "select * from changes order by topic = 'recurrent variant', topic, subject",
}


def status(folder: str | Path = ".") -> dict[str, pl.DataFrame]:
    """Frames by name: `steps` and, once there is a warehouse, `sources`, `runs` and `changes`."""
    project = read_project(folder)
    state = read_state(project.folder)
    frames = {}
    if state != State():
        with connect(folder) as db:
            frames = {name: db.sql(sql).pl() for name, sql in SHOWN.items()}
    stale = stale_steps(project.folder, state, take_fingerprint(project))
    steps = [(step, step in stale, stale.get(step)) for step in ["build", *LATER_STAGES, "report"]]
    return {
        "steps": pl.DataFrame(steps, {"step": pl.String, "is_stale": pl.Boolean, "why": pl.String}, orient="row"),
        **frames,
    }
