"""What a warehouse was built from, and so what is stale and why."""

from dataclasses import dataclass, field
from pathlib import Path

from duckdb import DuckDBPyConnection

from somaticsql import folders
from somaticsql.commands.connect import connect
from somaticsql.database.connection import WAREHOUSE_FILE, column, format_of
from somaticsql.database.models import LATER_STAGES
from somaticsql.errors import listing
from somaticsql.project.fingerprint import Fingerprint, digest, digest_of_files
from somaticsql.project.model_files import with_parts

MODEL_MISSING = "a saved model is missing"


@dataclass(frozen=True)
class State:
    parts: dict[str, str] = field(default_factory=dict)
    undone: list[str] = field(default_factory=lambda: list(LATER_STAGES))
    models: list[str] = field(default_factory=list)
    run: str | None = None

    def changes(self, fingerprint: Fingerprint) -> dict[str, str]:
        """What differs since the last build, and how."""
        now, before = fingerprint.parts, self.parts
        return {
            name: "removed" if name not in now else "added" if name not in before else "changed"
            for name in sorted(now.keys() | before.keys())
            if now.get(name) != before.get(name)
        }


def state_of(db: DuckDBPyConnection) -> State:
    if not format_of(db):
        return State()
    undone = column(db, "select distinct stage from internal.built where not is_done")
    return State(
        dict(db.execute("select part, digest from internal.build_inputs").fetchall()),
        [stage for stage in LATER_STAGES if stage in undone],
        column(db, "select file from saved_models"),
        column(db, "select max((run, finished_at))::varchar from runs")[0],
    )


def read_state(folder: Path) -> State:
    if not (folder / WAREHOUSE_FILE).exists():
        return State()
    with connect(folder) as db:
        return state_of(db)


def report_key(folder: Path, run: str | None) -> str:
    """Stands in a report's head: the run that it shows, and the templates that made it."""
    return digest(run, digest_of_files([*folders.REPORTS.rglob("*"), *(folder / "reports").rglob("*")]))


def stale_steps(folder: Path, state: State, fingerprint: Fingerprint) -> dict[str, str]:
    """Each step that is out of date, and why."""
    stale = {}
    if not state.parts:
        stale["build"] = "there is no warehouse"
    elif changes := state.changes(fingerprint):
        stale["build"] = listing((f"{name} {how}" for name, how in changes.items()), 8)
    stale |= dict.fromkeys(state.undone, "it has not run on the present data")
    if not all(path.exists() for path in with_parts(folder, state.models)):
        stale |= dict.fromkeys(LATER_STAGES, MODEL_MISSING)
    report = folder / "report.html"
    if stale:
        stale["report"] = "the warehouse is out of date"
    elif not report.exists() or report_key(folder, state.run).encode() not in report.read_bytes():
        stale["report"] = "it is missing, or shows another run or template"
    return stale
