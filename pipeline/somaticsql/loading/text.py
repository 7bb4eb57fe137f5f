"""A file's bytes as blocks of whole lines, whatever its compression and line ends."""

import bz2
import codecs
import io
import lzma
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, cast

import polars as pl
import pyarrow as pa
from isal import igzip
from isal.igzip_lib import IsalError as _IsalError

from somaticsql.errors import InputError
from somaticsql.progress import Advance

IsalError = cast(type[Exception], _IsalError)  # its stub calls it an instance

BLOCK_BYTES = 4 * 2**20
MOST_LINE_BYTES = 16 * 2**20
BGZIP_START = b"\x1f\x8b\x08\x04"
BGZIP_END = bytes.fromhex("1f8b08040000000000ff0600424302001b0003000000000000000000")


class NotText(InputError):
    pass


def files_in(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """A zip's files, without its folders and the notes that macOS adds."""
    return [member for member in archive.infolist() if not member.is_dir() and "__MACOSX" not in member.filename]


def _unzip(raw: IO[bytes]) -> IO[bytes]:
    archive = zipfile.ZipFile(raw)
    members = files_in(archive)
    if len(members) != 1:
        raise InputError(f"{raw.name} is a workbook or an archive, where one text file is needed. Unpack it.")
    return archive.open(members[0].filename)


class _ParquetAsText(io.RawIOBase):
    """A Parquet file as CSV, so that it passes through the same readers as any table."""

    def __init__(self, raw: IO[bytes]) -> None:
        import pyarrow.parquet

        self.batches = pyarrow.parquet.ParquetFile(raw).iter_batches()
        self.text = io.BytesIO()
        self.is_first = True

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (n_bytes := self.text.readinto(buffer)) and (batch := next(self.batches, None)) is not None:
            frame = pl.DataFrame(batch).select(~pl.selectors.nested() & ~pl.selectors.binary())
            self.text = io.BytesIO(frame.write_csv(separator="\t", include_header=self.is_first).encode())
            self.is_first = False
        return n_bytes


DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": igzip.open,
    b"\x28\xb5\x2f\xfd": lambda raw: io.BufferedReader(pa.CompressedInputStream(raw, "zstd")),
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
    b"PK\x03\x04": _unzip,
    b"PAR1": lambda raw: io.BufferedReader(_ParquetAsText(raw)),
}


@contextmanager
def opened(path: Path) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """The file, and its decompressed content."""
    try:
        with path.open("rb") as raw:
            start = raw.read(16)
            # A bgzip file that is cut between blocks is still valid gzip; only its end marker tells.
            if start.startswith(BGZIP_START) and start[12:14] == b"BC":
                raw.seek(-len(BGZIP_END), io.SEEK_END)
                if raw.read() != BGZIP_END:
                    raise EOFError("the bgzip end marker is missing")
            raw.seek(0)
            found = [opener for magic, opener in DECOMPRESSORS.items() if start.startswith(magic)]
            yield raw, found[0](raw) if found else raw
    except PermissionError:
        raise InputError(f"{path}: permission denied. Make the file readable.") from None
    except (EOFError, OSError, IsalError, lzma.LZMAError, zipfile.BadZipFile, pa.ArrowInvalid) as error:
        raise InputError(f"{path} is cut off or corrupt ({error}). Copy or download it again.") from None


def blocks(path: Path, size: int = BLOCK_BYTES, advance: Advance = lambda _: None) -> Iterator[bytes]:
    """Blocks of about `size` bytes that end where a line ends, with `\\n` for every kind of line end."""
    with opened(path) as (raw, content):
        done = 0
        block = content.read(size).removeprefix(codecs.BOM_UTF8)
        while block:
            block += _rest_of_line(path, content, len(block) - block.rfind(b"\n"))
            if b'"' in block and block.count(b'"') % 2:  # perhaps inside a cell that spans lines
                for _ in range(20):
                    block += (line := _rest_of_line(path, content, 0))
                    if line.count(b'"') % 2:
                        break
            yield block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block
            advance(max(raw.tell() - done, 0))
            done = max(raw.tell(), done)
            block = content.read(size)


def _rest_of_line(path: Path, content: IO[bytes], n_read: int) -> bytes:
    rest = content.readline(MOST_LINE_BYTES)
    if n_read + len(rest) > MOST_LINE_BYTES:
        raise InputError(f"{path} has a line longer than the limit of {MOST_LINE_BYTES >> 20} MB. Is it a table?")
    return rest


def is_compressed(path: Path) -> bool:
    with opened(path) as (raw, content):
        return content is not raw


def is_binary(path: Path) -> bool:
    """Text that was saved as UTF-16 has zero bytes too, but begins with its mark."""
    with opened(path) as (_, content):
        start = content.read(2**13)
    return b"\0" in start and not start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def decode(block: bytes, path: Path, first_line: int = 1) -> str:
    try:
        return block.decode()
    except UnicodeDecodeError as error:
        line = first_line + block.count(b"\n", 0, error.start)
        raise NotText(f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None


def first_lines(path: Path) -> Iterator[str]:
    """A file's lines, read in small steps, for those who want only its head."""
    n_read = 0
    for block in blocks(path, size=2**13):
        lines = decode(block, path, n_read + 1).removesuffix("\n").split("\n")
        n_read += len(lines)
        yield from lines
