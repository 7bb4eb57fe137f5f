"""Change the warehouse on a copy, and commit by renaming that into place."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from somaticsql.database.connection import WAREHOUSE_FILE, open_database
from somaticsql.errors import InputError
from somaticsql.project.files import STATE_FOLDER, stamp
from somaticsql.project.settings import PROJECT_FILE, Project

BUILD_MEMORY = "1200MB"  # keeps the whole process under 2 GB


def aside_folder(project: Project) -> Path:
    return project.folder / STATE_FOLDER / "aside"


def for_writing(db: DuckDBPyConnection, project: Project) -> None:
    db.execute("set memory_limit = ?", [project.settings.memory or BUILD_MEMORY])
    db.execute("set preserve_insertion_order = false; set write_buffer_row_group_count = 1")


@contextmanager
def rewriting(project: Project) -> Iterator[DuckDBPyConnection]:
    """A connection to a copy of the warehouse, which replaces it if the block succeeds. Hold the project's lock.

    Working on a copy leaves readers undisturbed, and keeps whatever users made in the file.
    """
    warehouse = project.folder / WAREHOUSE_FILE
    journal = warehouse.with_suffix(".duckdb.wal")
    aside = aside_folder(project)
    shutil.rmtree(aside, ignore_errors=True)
    aside.mkdir()
    try:
        before = stamp(warehouse), stamp(journal)
        for path in (warehouse, journal) if warehouse.exists() else ():
            if path.exists():
                shutil.copy(path, aside)
        with open_database(aside / WAREHOUSE_FILE, writable=True) as db:
            for_writing(db, project)
            db.execute("set temp_directory = ?", [str(aside / "spill")])
            yield db
            db.execute("checkpoint warehouse")
        if before != (stamp(warehouse), stamp(journal)):
            raise InputError(f"Another program wrote to {warehouse} meanwhile; its changes are kept. Run this again.")
        (aside / WAREHOUSE_FILE).replace(warehouse)
        journal.unlink(missing_ok=True)
    except duckdb.OutOfMemoryException:
        raise InputError(
            f'There is too little memory for this job. Allow more in {PROJECT_FILE}, as in memory = "8GB".'
        ) from None
    except (duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
        raise OSError(f"The new warehouse could not be written, and the last one stays. {error}") from None
    finally:
        shutil.rmtree(aside, ignore_errors=True)
