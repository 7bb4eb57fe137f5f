"""Change the warehouse on a copy, and commit by renaming that into place."""

import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from somaticsql.database.connection import WAREHOUSE_FILE, limit_memory, open_database, set_log_aside, write_ahead_log
from somaticsql.errors import InputError
from somaticsql.project.files import STATE_FOLDER, replacing, stamp
from somaticsql.project.settings import PROJECT_FILE, Project


def work_folder(project: Project) -> Path:
    return project.folder / STATE_FOLDER / "work"


def for_writing(db: DuckDBPyConnection, project: Project) -> None:
    limit_memory(db, project.settings.memory, project.folder / WAREHOUSE_FILE)
    db.execute("set preserve_insertion_order = false; set write_buffer_row_group_count = 1")


def _without_writers(warehouse: Path) -> AbstractContextManager[object]:
    """A reader's lock: it is refused while a writer has the file, and keeps writers out but not other readers."""
    return open_database(warehouse) if warehouse.exists() else nullcontext()


@contextmanager
def rewriting(project: Project) -> Iterator[DuckDBPyConnection]:
    """A connection to a copy of the warehouse, which replaces it if the block succeeds. Hold the project's lock.

    Working on a copy leaves readers undisturbed, and keeps whatever users made in the file.
    """
    warehouse = project.folder / WAREHOUSE_FILE
    journal = write_ahead_log(warehouse)
    if not journal.parent.is_dir():
        raise InputError(f"{warehouse} is a link into {journal.parent}, which is not there. Mend or remove the link.")
    folder = work_folder(project)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        copy = folder / WAREHOUSE_FILE
        if journal.exists() and not warehouse.exists():
            set_log_aside(warehouse)
        with _without_writers(warehouse):
            before = stamp(warehouse), stamp(journal)
            # Opening the copy replays the log, so what a killed notebook had committed is kept.
            for old, new in [(warehouse, copy), (journal, write_ahead_log(copy))]:
                if old.exists():
                    shutil.copy(old, new)
        with open_database(copy, writable=True) as db:
            for_writing(db, project)
            db.execute("set temp_directory = ?", [str(folder / "spill")])
            yield db
            db.execute("checkpoint warehouse")
        with _without_writers(warehouse):
            if before != (stamp(warehouse), stamp(journal)):
                raise InputError(f"Another program wrote to {warehouse} meanwhile; its changes are kept. Try again.")
            with replacing(warehouse) as partial:
                shutil.move(copy, partial)  # a linked warehouse can lie on another disk
            journal.unlink(missing_ok=True)
    except duckdb.OutOfMemoryException:
        raise InputError(
            f'There is too little memory for this job. Allow more in {PROJECT_FILE}, as in memory = "8GB".'
        ) from None
    except (duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
        raise OSError(f"The new warehouse could not be written, and the last one stays. {error}") from None
    finally:
        shutil.rmtree(folder, ignore_errors=True)
