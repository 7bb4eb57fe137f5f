"""Change the warehouse on a copy, and commit by renaming that into place."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection
from filelock import FileLock, Timeout

from somaticsql.database.connection import WAREHOUSE_FILE, open_database
from somaticsql.errors import InputError
from somaticsql.project.settings import PROJECT_FILE, Project

STATE_FOLDER = ".somaticsql"


@contextmanager
def locked(project: Project) -> Iterator[None]:
    """Be the project's only writer. The system frees the lock if the process dies."""
    (project.folder / STATE_FOLDER).mkdir(exist_ok=True)
    try:
        with FileLock(project.folder / STATE_FOLDER / "lock", timeout=0, is_singleton=True):
            yield
    except Timeout:
        raise InputError(
            f"Another somaticsql command is writing in {project.folder}. Try again when it has finished."
        ) from None


@contextmanager
def rewriting(project: Project) -> Iterator[DuckDBPyConnection]:
    """A connection to a copy of the warehouse, which replaces it if the block succeeds.

    Working on a copy leaves readers undisturbed, and keeps whatever users made in the file.
    """
    warehouse = project.folder / WAREHOUSE_FILE
    journal = warehouse.with_suffix(".duckdb.wal")
    aside = project.folder / STATE_FOLDER / "aside"
    with locked(project):
        shutil.rmtree(aside, ignore_errors=True)
        aside.mkdir()
        try:
            for path in (warehouse, journal):
                if path.exists():
                    shutil.copy(path, aside)
            with open_database(aside / WAREHOUSE_FILE, writable=True) as db:
                db.execute("set memory_limit = ?", [project.settings.memory])
                db.execute("set temp_directory = ?", [str(aside / "spill")])
                db.execute("set preserve_insertion_order = false; set write_buffer_row_group_count = 1")
                yield db
                db.execute("checkpoint warehouse")
            (aside / WAREHOUSE_FILE).replace(warehouse)
            journal.unlink(missing_ok=True)
        except duckdb.OutOfMemoryException:
            raise InputError(
                f"{project.settings.memory} of memory is too little for this job. "
                f'Raise it in {PROJECT_FILE}, as in memory = "8GB".'
            ) from None
        finally:
            shutil.rmtree(aside, ignore_errors=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary name to write to; it becomes `path` if the block succeeds."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file to write.")
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
