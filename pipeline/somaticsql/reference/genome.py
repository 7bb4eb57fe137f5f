"""Read many short windows of a 2bit or FASTA genome at once.

The libraries for both formats fetch one window per call, which is a Python loop over variants.
Here the file is mapped into memory and indexed with arrays.
"""

import struct
import tempfile
from dataclasses import dataclass
from itertools import chain, product
from pathlib import Path

import numpy as np
import pyarrow as pa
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


@dataclass(frozen=True)
class Contig:
    """A contig is read in units: a line of a FASTA file, or a run of bytes of a 2bit file."""

    length: int
    offset: int
    unit_bases: int = 32
    unit_bytes: int = 8
    gaps: Positions | None = None  # 2bit only: the starts and ends of runs of N, in one sorted array


class Genome:
    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            start = file.read(4)
        if not start.startswith((TWO_BIT_SIGNATURE, b">")):
            raise InputError(f"{path} is neither 2bit nor plain FASTA. If it is compressed, decompress it.")
        self.data = np.asarray(np.memmap(path, np.uint8, "r"))
        try:
            contigs = _two_bit_contigs(self.data) if start == TWO_BIT_SIGNATURE else _fasta_contigs(path)
        except (struct.error, ValueError) as error:
            raise InputError(f"{path} is cut off or corrupt ({error}). Copy or download it again.") from None
        self.contigs: dict[str, Contig] = contigs
        self.written_names = {name: name for name in contigs}  # as the file has them, if `contigs` is renamed

    def windows(self, contig_names: pa.Array, starts: Positions, width: int) -> Bases:
        """Upper-case bases, one row per 1-based start; N outside the contigs."""
        bases = np.full((len(starts), width), UNKNOWN, np.uint8)
        coded = contig_names.dictionary_encode()
        codes = coded.indices.fill_null(-1).to_numpy()
        for code, name in enumerate(coded.dictionary.to_pylist()):
            if contig := self.contigs.get(name):
                rows = np.flatnonzero(codes == code)
                bases[rows] = self._windows(contig, starts[rows] - 1, width)
        return bases

    def _windows(self, contig: Contig, starts: Positions, width: int) -> Bases:
        first_units, phases = np.divmod(starts, contig.unit_bases)
        units = first_units[:, None] + np.arange(width // contig.unit_bases + 2)
        packed = self._units(contig, units)
        if contig.gaps is None:
            letters = packed[:, :, : contig.unit_bases] & UPPER_CASE
        else:
            letters = TWO_BIT_LETTERS.take(packed).view(np.uint8)
        shifted = sliding_window_view(letters.reshape(len(starts), -1), width, axis=1)
        bases: Bases = shifted[np.arange(len(starts)), phases]

        # A place is unknown where an odd number of edges lie at or before it.
        edges = np.concatenate(([-(2**62), 0], starts[:0] if contig.gaps is None else contig.gaps, [contig.length]))
        before, through = np.searchsorted(edges, [starts, starts + width - 1], side="right")
        rows = np.flatnonzero((before % 2 == 1) | (before != through))
        is_unknown = np.searchsorted(edges, starts[rows, None] + np.arange(width), side="right") % 2 == 1
        bases[rows] = np.where(is_unknown, UNKNOWN, bases[rows])
        return bases

    def _units(self, contig: Contig, units: Positions) -> Bases:
        """The bytes of these units. The file can end inside the last one; those beyond it are arbitrary."""
        data = self.data[contig.offset :]
        n_whole = len(data) // contig.unit_bytes
        whole, rest = np.split(data, [n_whole * contig.unit_bytes])
        if n_whole:
            packed: Bases = whole.reshape(n_whole, -1).take(units, axis=0, mode="clip")
        else:
            packed = np.zeros((*units.shape, contig.unit_bytes), np.uint8)
        packed[units == n_whole, : len(rest)] = rest
        return packed

    def lengths(self, contig_names: pa.Array) -> Positions:
        coded = contig_names.dictionary_encode()
        lengths = [self.contigs.get(name, Contig(0, 0)).length for name in coded.dictionary.to_pylist()]
        return np.array([*lengths, 0])[coded.indices.fill_null(-1).to_numpy()]

    def sequences(self, contig_names: pa.ChunkedArray, starts: pa.ChunkedArray, widths: pa.ChunkedArray) -> pa.Array:
        """`windows` as text, each of its own width: the SQL function `genome_bases`."""
        names, lengths = contig_names.combine_chunks(), widths.to_numpy()
        offsets = np.concatenate(([0], np.cumsum(lengths)), dtype=np.int32)
        text = np.empty(offsets[-1], np.uint8)
        for width in np.unique(lengths):
            rows = np.flatnonzero(lengths == width)
            text[offsets[rows, None] + np.arange(width)] = self.windows(
                names.take(rows), starts.to_numpy()[rows], width
            )
        return pa.StringArray.from_buffers(len(lengths), pa.py_buffer(offsets), pa.py_buffer(text))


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
