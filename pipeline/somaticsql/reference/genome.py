"""Read many short windows of a 2bit or FASTA genome at once.

The libraries for both formats fetch one window per call, which is a Python loop over variants.
Here the file is mapped into memory and indexed with arrays.
"""

import struct
import tempfile
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, product
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from somaticsql.errors import InputError

Bases = NDArray[np.uint8]
Positions = NDArray[np.int64]

TWO_BIT_SIGNATURE = struct.pack("<I", 0x1A412743)
TWO_BIT_LETTERS = np.frombuffer(bytes(chain(*product(b"TCAG", repeat=4))), np.uint32)  # four to a byte
UNKNOWN = ord("N")
UPPER_CASE = np.uint8(0xDF)
LONGEST_FASTA_UNIT = 1000
CONTIG_ROOM = 2**36


@dataclass(frozen=True)
class Contig:
    """A contig is read in units: a line of a FASTA file, or a run of bytes of a 2bit file."""

    length: int
    offset: int
    unit_bases: int = 32
    unit_bytes: int = 8
    gaps: Positions = field(default_factory=lambda: np.zeros(0, np.int64))  # 2bit: the ends of its runs of N


class Genome:
    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            start = file.read(4)
        if not start.startswith((TWO_BIT_SIGNATURE, b">")):
            raise InputError(f"{path} is neither a 2bit nor a FASTA file. Correct `genome` under [resources].")
        self.is_two_bit = start == TWO_BIT_SIGNATURE
        self.data = np.asarray(np.memmap(path, np.uint8, "r"))
        try:
            contigs = _two_bit_contigs(self.data) if self.is_two_bit else _fasta_contigs(path)
        except (struct.error, ValueError) as error:
            raise InputError(f"{path} is cut off or corrupt ({error}). Copy or download it again.") from None
        self.contigs: dict[str, Contig] = contigs
        self.written_names = {name: name for name in contigs}  # as the file has them, if `contigs` is renamed

    @cached_property
    def _index(self) -> "_Index":
        return _Index.of(self.contigs)

    def _numbers(self, contig_names: pa.Array) -> Positions:
        """Each contig's place in the index. A name that the genome lacks gets the last, which is empty."""
        numbers: Positions = pc.index_in(contig_names, self._index.names).fill_null(len(self.contigs)).to_numpy()
        return numbers.astype(np.int64)

    def lengths(self, contig_names: pa.Array) -> Positions:
        return self._index.lengths[self._numbers(contig_names)]

    def windows(self, contig_names: pa.Array, starts: Positions, width: int) -> Bases:
        """Upper-case bases, one row per 1-based start; N outside the contigs."""
        return self._windows(self._numbers(contig_names), starts - 1, width)

    def _windows(self, contigs: Positions, starts: Positions, width: int) -> Bases:
        index, bases = self._index, np.empty((len(starts), width), np.uint8)
        for number, (unit_bases, unit_bytes) in enumerate(index.units):
            if len(rows := np.flatnonzero(index.unit_numbers[contigs] == number)):
                first_units, phases = np.divmod(starts[rows], unit_bases)
                units = first_units[:, None] + np.arange(width // unit_bases + 2)
                packed = self._bytes(index.offsets[contigs[rows], None] + units * unit_bytes, unit_bytes)
                if self.is_two_bit:
                    letters = TWO_BIT_LETTERS.take(packed).view(np.uint8)
                else:
                    letters = packed[:, :, :unit_bases] & UPPER_CASE
                shifted = sliding_window_view(letters.reshape(len(rows), -1), width, axis=1)
                bases[rows] = shifted[np.arange(len(rows)), phases]

        # A place is unknown where an even number of edges lie at or before it.
        places = contigs * CONTIG_ROOM + np.clip(starts, -CONTIG_ROOM // 4, CONTIG_ROOM // 2)
        before = np.searchsorted(index.edges, places, side="right")
        rows = np.flatnonzero((before % 2 == 0) | (index.edges[before] < places + width))
        is_unknown = np.searchsorted(index.edges, places[rows, None] + np.arange(width), side="right") % 2 == 0
        bases[rows] = np.where(is_unknown, UNKNOWN, bases[rows])
        return bases

    def _bytes(self, starts: Positions, n_bytes: int) -> Bases:
        """So many from each start. Those beyond the file's ends are arbitrary."""
        n_whole = len(self.data) - n_bytes + 1
        if n_whole > 0:
            packed: Bases = sliding_window_view(self.data, n_bytes)[np.clip(starts, 0, n_whole - 1)]
        else:
            packed = np.empty((*starts.shape, n_bytes), np.uint8)
        is_last = starts >= n_whole
        packed[is_last] = self.data.take(starts[is_last][:, None] + np.arange(n_bytes), mode="clip")
        return packed

    def sequences(self, contig_names: pa.ChunkedArray, starts: pa.ChunkedArray, widths: pa.ChunkedArray) -> pa.Array:
        """`windows` as text, each of its own width: the SQL function `genome_bases`. They are read in equal tiles."""
        lengths = widths.to_numpy()
        tile = int(np.clip(np.median(lengths), 1, 1024))
        n_tiles = -(-lengths // tile)
        rows = np.repeat(np.arange(len(lengths)), n_tiles)
        skipped = (np.arange(len(rows)) - (np.cumsum(n_tiles) - n_tiles)[rows]) * tile
        contigs = self._numbers(contig_names.combine_chunks())
        tiles = self._windows(contigs[rows], starts.to_numpy()[rows] - 1 + skipped, tile)
        text = tiles[np.arange(tile) < (lengths[rows] - skipped)[:, None]]
        offsets = np.concatenate(([0], np.cumsum(lengths)), dtype=np.int32)
        return pa.StringArray.from_buffers(len(lengths), pa.py_buffer(offsets), pa.py_buffer(text))


@dataclass(frozen=True)
class _Index:
    """The contigs as arrays, so that one pass serves them all."""

    names: pa.Array
    lengths: Positions
    offsets: Positions
    units: list[tuple[int, int]]  # each distinct pair of bases and bytes
    unit_numbers: Positions
    edges: Positions  # where known bases start and end, with contig n beginning at n * CONTIG_ROOM

    @classmethod
    def of(cls, named: dict[str, Contig]) -> "_Index":
        contigs = [*named.values(), Contig(0, 0)]
        units = sorted({(own.unit_bases, own.unit_bytes) for own in named.values()})
        edges = [
            number * CONTIG_ROOM + np.concatenate(([0], own.gaps, [own.length]), dtype=np.int64)
            for number, own in enumerate(contigs)
        ]
        return cls(
            pa.array(list(named), pa.string()),
            np.array([own.length for own in contigs]),
            np.array([own.offset for own in contigs]),
            units,
            np.array([*(units.index((own.unit_bases, own.unit_bytes)) for own in named.values()), 0]),
            np.concatenate([*edges, [2**62]]),
        )


def _fasta_contigs(path: Path) -> dict[str, Contig]:
    import pyfaidx

    # An index beside the file is used while it is fresh, but we write none into the user's folders.
    index = Path(f"{path}.fai")
    with tempfile.TemporaryDirectory() as scratch:
        if not index.exists() or index.stat().st_mtime < path.stat().st_mtime:
            index = Path(scratch) / "genome.fai"
        try:
            with pyfaidx.Faidx(str(path), indexname=str(index)) as fasta:
                return {
                    name: Contig(at.rlen, at.offset, at.lenc, at.lenb)
                    if at.lenc < at.rlen or at.lenc <= LONGEST_FASTA_UNIT
                    else Contig(at.rlen, at.offset, 32, 32)  # one long line: any unit will do
                    for name, at in fasta.index.items()
                    if at.rlen
                }
        except pyfaidx.FastaIndexingError as error:
            raise ValueError(error) from None


def _two_bit_contigs(data: Bases) -> dict[str, Contig]:
    """The index of a 2bit file, as laid out in UCSC's description of the format."""
    view = data.data
    version, n_contigs = struct.unpack_from("<II", view, 4)
    pointer = struct.Struct("<Q" if version else "<I")
    contigs, at = {}, 16
    for _ in range(n_contigs):
        name = bytes(view[at + 1 : at + 1 + view[at]])
        (start,) = pointer.unpack_from(view, at + 1 + len(name))
        at += 1 + len(name) + pointer.size
        length, n_gaps = struct.unpack_from("<II", view, start)
        gap_starts, gap_sizes = np.frombuffer(view, "<u4", 2 * n_gaps, start + 8).reshape(2, n_gaps).astype(np.int64)
        (n_masks,) = struct.unpack_from("<I", view, start + 8 + 8 * n_gaps)
        offset = start + 16 + 8 * (n_gaps + n_masks)
        if offset + (length + 3) // 4 > len(data):
            raise ValueError(f"{name.decode()} runs past the end")
        contigs[name.decode()] = Contig(length, offset, gaps=np.sort(np.append(gap_starts, gap_starts + gap_sizes)))
    return contigs
