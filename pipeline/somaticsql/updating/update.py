"""Run the graph on a copy of the warehouse, and commit all of it at once."""

import glob
import logging
import shutil
from collections.abc import Collection
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from somaticsql.database import tables
from somaticsql.database.connection import WAREHOUSE_FILE, column, insert, limit_memory
from somaticsql.database.models import HISTORY, LATER_STAGES
from somaticsql.database.summaries import DOUBTS
from somaticsql.database.writing import rewriting, work_folder
from somaticsql.errors import InputError
from somaticsql.parallel import workers_at
from somaticsql.progress import log
from somaticsql.project.files import STATE_FOLDER, locked, unpacking_folder
from somaticsql.project.fingerprint import Fingerprint, take_fingerprint
from somaticsql.project.model_files import remove_others
from somaticsql.project.settings import PROJECT_FILE, Project
from somaticsql.updating.state import MODEL_MISSING, State, read_state, stale_steps, state_of

if TYPE_CHECKING:
    from somaticsql.updating.work import Work

SOURCE_SIZES = "select source, sum(n_lines) from load_summary group by source"
FEWEST_LINES_GUARDED = 20


@dataclass(frozen=True)
class Request:
    command: str
    always: Collection[str] = ()  # stages to run even if they are up to date
    if_stale: Collection[str] = ("build",)
    allow_shrink: bool = False
    scheduler: str | None = None
    compare: tuple[str, str] | None = None


def update(project: Project, request: Request) -> list[str]:
    """Returns the stages that ran. The report is derived after the commit, and names the run that it shows."""
    with locked(project.folder):
        fingerprint = take_fingerprint(project)
        state = read_state(project.folder)
        done = []
        if (wanted := _wanted(project, request, state, fingerprint)).keys() - {"report"}:
            with rewriting(project) as db:
                done = _run_stages(db, project, request, fingerprint, state, wanted)
                state = state_of(db)
        _clear_debris(project, state)
        if "report" in _wanted(project, request, state, fingerprint):
            from somaticsql.reporting.writing import write_report

            write_report(project.folder)
            done.append("report")
    return done


def _wanted(project: Project, request: Request, state: State, fingerprint: Fingerprint) -> dict[str, bool]:
    """The stages to run, and whether each must be run whole."""
    stale = stale_steps(project.folder, state, fingerprint)
    wanted = {stage: why == MODEL_MISSING for stage, why in stale.items() if stage in request.if_stale}
    return wanted | dict.fromkeys(request.always, True)


def _run_stages(
    db: DuckDBPyConnection,
    project: Project,
    request: Request,
    fingerprint: Fingerprint,
    state: State,
    wanted: dict[str, bool],
) -> list[str]:
    from somaticsql.database.user_models import read_user_models
    from somaticsql.updating.work import Work

    if not project.settings.source:
        raise InputError(f"{PROJECT_FILE} names no source. Add a [[source]] with the `path` of a file.")
    tables.check_no_added_columns(db)
    sizes = dict(db.execute(SOURCE_SIZES).fetchall()) if state.parts else {}
    changed: Collection[str] = state.changes(fingerprint)
    if "somaticsql version" in changed:
        tables.start_anew(db)
        changed = fingerprint.parts
    with workers_at(request.scheduler) as cluster, unpacking_folder(work_folder(project)) as scratch:
        theirs = read_user_models(project.folder)
        work = Work(db, project, fingerprint, scratch, theirs, changed, cluster, request.compare)
        work.command, work.is_build = request.command, "build" in wanted
        order, stages = work.graph.in_order(), {"build", *request.always, *request.if_stale, HISTORY}
        whole = {HISTORY, *filter(wanted.get, LATER_STAGES)}
        forced = {node for node in order if node.stage in whole}
        if "build" in wanted:
            # A user's model can read what the graph cannot follow, such as a table made by hand or today's date.
            forced |= {*theirs, *work.graph.makers["raw.project"]}
        of_build = list(takewhile(lambda node: node.stage == "build", order))
        work.runner.run(of_build, stages, forced)
        if "build" in wanted:
            _conclude_build(work, {} if request.allow_shrink else sizes)
        limit_memory(db, project.settings.memory, work_folder(project) / WAREHOUSE_FILE)
        work.runner.run(order, stages, forced)
        work.runner.finish()
    if "build" in wanted and log.isEnabledFor(logging.WARNING):
        for note in column(db, DOUBTS):
            log.warning(note)
    if len(state_of(db).models) < len(state.models) and stages == {"build", HISTORY}:
        log.warning("The saved models were of other data, or another release, and are dropped. Run `train`.")
    return work.stages_run


def _conclude_build(work: "Work", sizes_before: dict[str, int]) -> None:
    db = work.db
    work.fingerprint.check_unchanged()
    # A source that has lost over half its lines is more often cut off than meant to be so.
    for source, n_lines in db.execute("select source, sum(n_lines) from internal.files group by source").fetchall():
        if (before := sizes_before.get(source, 0)) >= FEWEST_LINES_GUARDED and n_lines < before / 2:
            raise InputError(
                f"The source {source} has shrunk from {before:,} lines to {n_lines:,}. "
                "If that is right, pass --allow-shrink."
            )
    db.execute("delete from internal.build_inputs")
    insert(db, "internal.build_inputs", [{"part": part, "digest": own} for part, own in work.fingerprint.parts.items()])
    [n_files] = column(db, "select count(*) from internal.files")
    log.info(f"Built the warehouse: read {work.n_files_read:,} of {n_files:,} files.")


def _clear_debris(project: Project, state: State) -> None:
    """What a killed command left, and the models that the warehouse no longer lists."""
    shutil.rmtree(work_folder(project), ignore_errors=True)
    remove_others(project.folder, state.models)
    written = [(project.folder / name).resolve() for name in ("report.html", WAREHOUSE_FILE)]
    partials = [partial for path in written for partial in path.parent.glob(f".{glob.escape(path.name)}.*.partial")]
    for path in [*partials, *project.folder.glob(f"{STATE_FOLDER}/**/.*.partial")]:
        path.unlink(missing_ok=True)
