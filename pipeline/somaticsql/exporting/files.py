"""Write batches of rows in the format that a file's suffix names."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

import polars as pl
import pyarrow as pa
import pyarrow.parquet

from somaticsql.project.files import replacing

Batches = Iterable[pa.RecordBatch]


def _parquet(batches: Batches, schema: pa.Schema, path: Path) -> None:
    with pyarrow.parquet.ParquetWriter(path, schema) as writer:
        for batch in batches:
            writer.write_batch(batch)


def _arrow(batches: Batches, schema: pa.Schema, path: Path) -> None:
    with pa.ipc.new_file(str(path), schema) as writer:
        for batch in batches:
            writer.write_batch(batch)


def _text(separator: str) -> Callable[[Batches, pa.Schema, Path], None]:
    def write(batches: Batches, schema: pa.Schema, path: Path) -> None:
        with path.open("wb") as file:
            pl.DataFrame(schema.empty_table()).write_csv(file, separator=separator)
            for batch in batches:
                pl.DataFrame(batch).write_csv(file, separator=separator, include_header=False)

    return write


WRITERS = {
    ".parquet": _parquet,
    ".arrow": _arrow,
    ".feather": _arrow,
    ".tsv": _text("\t"),
    ".csv": _text(","),
}


def write_frame(frame: pl.DataFrame, path: Path) -> None:
    table = frame.to_arrow()
    write_batches(iter(table.to_batches() or [pa.RecordBatch.from_pylist([], schema=table.schema)]), path)


def write_batches(batches: Iterator[pa.RecordBatch], path: Path) -> None:
    """There must be at least one batch, which may be empty."""
    first = next(batches)
    with replacing(path) as partial:
        WRITERS[path.suffix.lower()](filter(len, chain([first], batches)), first.schema, partial)
