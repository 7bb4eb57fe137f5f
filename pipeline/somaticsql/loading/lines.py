"""Stream files to DuckDB as Arrow batches of numbered lines."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
from numpy.typing import NDArray

from somaticsql.errors import InputError
from somaticsql.loading.text import BLOCK_BYTES, blocks, decode

MOST_EMPTY_LINES = 1_100_000  # a spreadsheet can save all 1,048,576 of its rows
MOST_EMPTY_BYTES = 128 * 2**20
MOST_BATCH_LINES = 2**16
SCHEMA = pa.schema(
    {
        "file_id": pa.int32(),
        "line": pa.int64(),
        "text": pa.string_view(),
        "is_unfinished": pa.bool_(),
        "has_coding_term": pa.bool_(),
    }
)


@dataclass
class Numbering:
    """Numbers one file's lines and counts them, apart from what SQL makes of them, so the two can be checked."""

    file_id: int
    path: Path
    first_line: int = 1
    wanted: str | None = None  # lines that do not match this pattern are dropped
    coding: str | None = None  # the pattern behind has_coding_term: Polars searches far faster than DuckDB
    n_lines: int = 0
    n_not_stored: int = 0
    n_empty: int = 0
    n_empty_bytes: int = 0

    def _count_empty(self, lines: pl.Series) -> None:
        """Each line is accounted for, so a small archive of nothing but these could fill the memory."""
        empty = lines.filter(lines.str.contains(r"^(#(\D|\d*[^\t\d])|\s*$|.{1,3}\n)"))
        self.n_empty += len(empty)
        self.n_empty_bytes += int(empty.str.len_bytes().sum())
        if self.n_empty > MOST_EMPTY_LINES or self.n_empty_bytes > MOST_EMPTY_BYTES:
            raise InputError(
                f"{self.path} has more blank or comment lines than the limit of {MOST_EMPTY_LINES:,}, "
                f"or {MOST_EMPTY_BYTES >> 20} MB."
            )

    def lines(self, block: bytes) -> pl.DataFrame:
        start = self.first_line + self.n_lines
        if not block.isascii():
            decode(block, self.path, start)
        is_unfinished = not block.endswith(b"\n")
        block += b"\n" * is_unfinished
        letters = np.frombuffer(block, np.uint8)
        ends = _line_ends(letters)
        offsets = np.concatenate(([0], ends))
        text = pl.Series(pa.LargeStringArray.from_buffers(len(ends), pa.py_buffer(offsets), pa.py_buffer(block)))
        if not self.wanted:  # else none of them is stored
            may_be_empty = (letters[offsets[:-1]] <= ord("#")) | (np.diff(offsets) < 5)
            if may_be_empty.any():
                self._count_empty(text.filter(may_be_empty))
        numbers = np.arange(start, start + len(ends))
        last = numbers[-1]
        if self.wanted:
            is_wanted = text.str.contains(self.wanted)
            text, numbers = text.filter(is_wanted), numbers[is_wanted.to_numpy()]
        self.n_lines += len(ends)
        self.n_not_stored += len(ends) - len(numbers)
        return pl.DataFrame(
            {
                "file_id": np.full(len(numbers), self.file_id, np.int32),
                "line": numbers,
                "text": text.str.strip_suffix("\n"),
                "is_unfinished": (numbers == last) & is_unfinished,
                "has_coding_term": text.str.contains(self.coding) if self.coding else np.zeros(len(numbers), bool),
            }
        )


def _line_ends(letters: NDArray[np.uint8]) -> NDArray[np.int64]:
    """The offset after each line break. Searching eight bytes at a time first is three times as fast."""
    eights = np.packbits(letters == ord("\n"))
    with_break = np.flatnonzero(eights != 0)
    bits = np.flatnonzero(np.unpackbits(eights[with_break]).view(bool))
    return with_break[bits >> 3] * 8 + (bits & 7) + 1


def whole_file(path: Path) -> Iterator[pl.DataFrame]:
    return map(Numbering(0, path).lines, blocks(path))


class _Stream:
    """Hands DuckDB the bare stream: given a PyArrow reader, it would read ahead without bound."""

    def __init__(self, frames: Iterable[pl.DataFrame]) -> None:
        self.frames = frames
        self.error: BaseException | None = None

    def __arrow_c_schema__(self) -> Any:
        return SCHEMA.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any:
        return pa.RecordBatchReader.from_batches(SCHEMA, self._batches()).__arrow_c_stream__()

    def _batches(self) -> Iterator[pa.RecordBatch]:
        """Small frames are joined, as DuckDB pays for each batch."""
        waiting: list[pl.DataFrame] = []
        n_bytes = 0.0
        try:
            for frame in self.frames:
                waiting.append(frame)
                n_bytes += frame.estimated_size()
                if n_bytes >= BLOCK_BYTES // 2:
                    yield from _joined(waiting)
                    waiting, n_bytes = [], 0
        except Exception as error:
            self.error = error
            raise
        yield from _joined(waiting)


def _joined(frames: list[pl.DataFrame]) -> list[pa.RecordBatch]:
    return (
        list(
            pl.concat(frames, rechunk=True).to_arrow(compat_level=pl.CompatLevel.newest()).to_batches(MOST_BATCH_LINES)
        )
        if frames
        else []
    )


@contextmanager
def streaming(db: duckdb.DuckDBPyConnection, frames: Iterable[pl.DataFrame]) -> Iterator[None]:
    """Offer the lines to one statement, as the relation `lines`."""
    stream = _Stream(frames)
    db.register("lines", stream)
    # DuckDB takes a stream for tiny, and would hold all of it in memory to join it.
    db.execute("set disabled_optimizers = 'join_order,build_side_probe_side'")
    try:
        yield
    except duckdb.Error as error:
        raise (stream.error or error) from None
    db.execute("reset disabled_optimizers")
    db.unregister("lines")
