"""Compute features for a selection of variants, in batches."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from somaticsql.database.connection import identifier
from somaticsql.database.queries import query_text
from somaticsql.features.sites import Feature, Sites
from somaticsql.reference.genome import Genome

BATCH_CELLS = 2**23
MOST_BATCH_ROWS = 2**15
INTERNAL = "file_id|line|terms|cells|columns|background|own_(change|gene|dataset|cohort)"
INPUTS = ["snv", "is_flipped", "context", "residues"]

Matrix = NDArray[np.float32]  # one row per feature


def feature_batches(
    db: DuckDBPyConnection, features: list[Feature], genome: Genome | None, selection: str, background: str, order: str
) -> Iterator[tuple[pa.RecordBatch, Matrix]]:
    """The rows of a select, each batch with its features. The first may be empty.

    `selection` gives variant_id, the file_id and line of the record that its features are read from,
    own_change (a protein change that comes before that record's), and the own_dataset and own_cohort
    whose rows of `background` apply. That is a select with the columns of background_counts.
    """
    lookups = [f"{f.expression} as {identifier('=' + f.name)}" for f in features if f.expression]
    name = "background_features" if any(feature.group == "background" for feature in features) else "feature_inputs"
    inputs = db.sql(
        f"""select columns(lambda name: not regexp_full_match(name, '{INTERNAL}')), {", ".join(lookups)}
        from ({query_text(db, name, selection=selection, background=background)}) as inputs order by {order}"""
    )
    kept = [name for name in inputs.columns if name not in INPUTS and not name.startswith("=")]
    reader = inputs.to_arrow_reader(min(BATCH_CELLS // len(features), MOST_BATCH_ROWS))
    empty = pa.RecordBatch.from_pylist([], schema=reader.schema)
    yield empty.select(kept), np.empty((len(features), 0), np.float32)
    for rows in reader:
        sites = Sites(rows, genome)
        matrix = np.empty((len(features), len(rows)), np.float32)
        for row, feature in zip(matrix, features, strict=True):
            row[:] = feature.values(sites)
        yield rows.select(kept), matrix


def as_columns(rows: pa.RecordBatch, matrix: Matrix, features: list[Feature]) -> pa.RecordBatch:
    """The rows with a column for each feature; missing values are null."""
    is_known = np.packbits(~np.isnan(matrix), axis=1, bitorder="little")
    columns = [
        pa.Array.from_buffers(pa.float32(), len(rows), [pa.py_buffer(known), pa.py_buffer(values)])
        for known, values in zip(is_known, matrix, strict=True)
    ]
    return pa.record_batch([*rows.columns, *columns], [*rows.schema.names, *(feature.name for feature in features)])
