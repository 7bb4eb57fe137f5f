"""Read a bigWig track at many positions."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pybigtools
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from somaticsql.errors import InputError
from somaticsql.reference.opening import contig_names

# Positions in one such stretch are read together: the library unpacks a whole block of values for each request.
STRETCH_BASES = 2**13


class Track:
    def __init__(self, db: DuckDBPyConnection, path: Path) -> None:
        try:
            self.file = pybigtools.open(path.open("rb"))
            is_bigwig = self.file.is_bigwig
        except (OSError, ValueError, pybigtools.BBIReadError):
            is_bigwig = False
        if not is_bigwig:
            raise InputError(f"{path} is not a whole bigWig file. Correct `tracks` under [resources].")
        self.path = path
        self.lengths: dict[str, int] = self.file.chroms()
        self.written_names = contig_names(db, self.lengths)

    def values(self, chroms: pa.Array, positions: NDArray[np.int64]) -> NDArray[np.float32]:
        """The value at each 1-based position; NaN where the track has none."""
        values = np.full(len(positions), np.nan, np.float32)
        coded = chroms.dictionary_encode()
        codes, starts = coded.indices.fill_null(-1).to_numpy(), positions - 1
        for code, chrom in enumerate(coded.dictionary.to_pylist()):
            name = self.written_names.get(chrom, "")
            rows = np.flatnonzero((codes == code) & (starts >= 0) & (starts < self.lengths.get(name, 0)))
            rows = rows[np.argsort(starts[rows])]
            for own in filter(len, np.split(rows, np.flatnonzero(np.diff(starts[rows] // STRETCH_BASES)) + 1)):
                first, last = starts[own[[0, -1]]].tolist()
                values[own] = self._stretch(name, first, last + 1)[starts[own] - first]
        return values

    def _stretch(self, name: str, start: int, end: int) -> NDArray[np.float64]:
        try:
            return self.file.values(name, start, end, fillna=None)
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # a block that cannot be unpacked is a Rust panic, which is no Exception
            raise InputError(f"{self.path} is cut off or corrupt ({error}). Copy or download it again.") from None
