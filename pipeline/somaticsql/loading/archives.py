"""Unpack an archive into its files, and a workbook into its sheets, for the length of one command."""

import re
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from gzip import BadGzipFile
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from typing import IO

import polars as pl

from somaticsql.errors import InputError, suggestion
from somaticsql.loading.text import files_in
from somaticsql.project.paths import is_never_a_table

TAR_NAME = re.compile(r"(?i)\.(tar(\.(gz|bz2|xz))?|tgz)$")
ZIP_START, OLD_WORKBOOK_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MOST_MEMBERS = 200_000
MOST_GROWTH = 200  # text shrinks to a tenth or a twentieth
ALWAYS_ALLOWED_BYTES = 100 * 2**20
CHUNK_BYTES = 2**20


def is_packed(path: Path) -> bool:
    """A zip of one file is not: it is read as it is, like any compressed file."""
    return bool(TAR_NAME.search(path.name)) or _is_workbook(path) or len(_zip_members(path)) > 1


def unpack(path: Path, target: Path, sheet: str | None) -> tuple[list[Path], bool]:
    """The files that `path` holds, written at or below `target`, and whether they are a workbook's sheets."""
    try:
        if _is_workbook(path):
            _check_size(path, sum(member.file_size for member in _zip_members(path)))
            return _write_sheets(path, target, sheet), True
        return _write_members(path, target), False
    except (tarfile.TarError, zipfile.BadZipFile, EOFError, zlib.error, LZMAError, BadGzipFile, RuntimeError) as error:
        raise InputError(f"{path} is cut off or corrupt ({error}). Copy or download it again.") from None


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(4)


def _zip_members(path: Path) -> list[zipfile.ZipInfo]:
    if _start(path) != ZIP_START or not zipfile.is_zipfile(path):
        return []
    with zipfile.ZipFile(path) as archive:
        return files_in(archive)


def _is_workbook(path: Path) -> bool:
    return _start(path) == OLD_WORKBOOK_START or any(one.filename.startswith("xl/") for one in _zip_members(path))


def _check_size(path: Path, n_bytes: int) -> None:
    if n_bytes > max(MOST_GROWTH * path.stat().st_size, ALWAYS_ALLOWED_BYTES):
        raise InputError(f"{path} unpacks to more than the limit of {MOST_GROWTH} times its size. Unpack it yourself.")


def _members(path: Path) -> Iterator[tuple[str, int, IO[bytes]]]:
    """Each file's name, size and content."""
    if not TAR_NAME.search(path.name):
        with zipfile.ZipFile(path) as files:
            yield from ((member.filename, member.file_size, files.open(member)) for member in _zip_members(path))
        return
    with tarfile.open(path) as archive:
        for entry in archive:
            try:
                if content := archive.extractfile(entry):
                    yield entry.name, entry.size, content
            except (KeyError, RecursionError):
                raise InputError(f"{path}: {entry.name} is a link to {entry.linkname}, which it lacks.") from None
        # The checksum is at the very end, past the last file.
        while archive.fileobj and archive.fileobj.read(CHUNK_BYTES):
            pass


def _write_members(path: Path, target: Path) -> list[Path]:
    written, total = set(), 0
    for number, (name, n_bytes, content) in enumerate(_members(path)):
        parts = PurePosixPath(name.replace("\\", "/").lstrip("/")).parts
        if number >= MOST_MEMBERS:
            raise InputError(f"{path} holds more than the limit of {MOST_MEMBERS:,} files.")
        if ".." in parts:
            raise InputError(f"{path} holds {name}, which lies outside it. Unpack it yourself.")
        _check_size(path, total := total + n_bytes)
        if parts and not any(part.startswith(".") for part in parts):
            member = target.joinpath(*parts)
            member.parent.mkdir(parents=True, exist_ok=True)
            with member.open("wb") as file:
                if not is_never_a_table(member):
                    shutil.copyfileobj(content, file, CHUNK_BYTES)
            written.add(member)
    return sorted(written)


def _write_sheets(path: Path, target: Path, wanted: str | None) -> list[Path]:
    """Each sheet with any content as tab-separated text: the only one at `target`, or several below it."""
    import fastexcel

    try:
        book = fastexcel.read_excel(path.read_bytes())
        if wanted is not None and wanted not in book.sheet_names:
            raise InputError(f"{path} has no sheet '{wanted}'. {suggestion(wanted, book.sheet_names)}")
        sheets = {
            name: book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
            for name in ([wanted] if wanted else book.sheet_names)
        }
    except fastexcel.FastExcelError as error:
        raise InputError(f"{path} cannot be read as a workbook ({str(error).splitlines()[0]}).") from None
    sheets = {name: frame for name, frame in sheets.items() if len(frame)}
    written = []
    for name, frame in sheets.items():
        written.append(place := target / re.sub(r"^\.|[/\\]", "_", name) if len(sheets) > 1 else target)
        place.parent.mkdir(parents=True, exist_ok=True)
        one_line_cells = frame.select(pl.all().str.replace_all(r"[\t\r\n]+", " "))
        one_line_cells.write_csv(place, separator="\t", include_header=False, quote_style="never")
    if not written:
        raise InputError(f"{path} is an empty workbook. Remove it from the sources, or write it again.")
    return written
