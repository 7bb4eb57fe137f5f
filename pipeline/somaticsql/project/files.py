"""Write files so that they are whole or absent, and be a project's only writer."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from somaticsql.errors import InputError

STATE_FOLDER = ".somaticsql"


@contextmanager
def locked(folder: Path, waits: bool = False) -> Iterator[None]:
    """The system frees the lock if the process dies."""
    (folder / STATE_FOLDER).mkdir(exist_ok=True)
    lock = FileLock(folder / STATE_FOLDER / "lock", is_singleton=True)
    try:
        lock.acquire(timeout=-1 if waits else 0)
    except Timeout:
        raise InputError(
            f"Another somaticsql command is writing in {folder}. Try again when it has finished."
        ) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary name to write to; it becomes `path`, or the file that `path` links to, if the block succeeds."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file to write.")
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def stamp(path: Path) -> tuple[int, ...] | None:
    """Changes whenever the file does: unlike its modification time, its change time cannot be set back."""
    if not path.exists():
        return None
    status = path.stat()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


@contextmanager
def unpacking_folder(within: Path | None = None) -> Iterator[Path]:
    """A folder for unpacked files. Messages name those as parts of their archive, and not by their place here."""
    with TemporaryDirectory(dir=within) as folder:
        try:
            yield Path(folder)
        except InputError as error:
            raise InputError(re.sub(rf"{re.escape(folder)}[/\\]\d+[/\\]", "", str(error))) from None
