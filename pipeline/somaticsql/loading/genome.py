"""Read many short windows of a 2bit or FASTA genome at once.

The libraries for both formats fetch one window per call, which is a Python loop over variants.
Here the file is mapped into memory and indexed with arrays.
"""

import struct
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from somaticsql.errors import InputError

Bases = NDArray[np.uint8]
Positions = NDArray[np.int64]

TWO_BIT_SIGNATURE = struct.pack("<I", 0x1A412743)
TWO_BIT_LETTERS = np.frombuffer(b"TCAG", np.uint8)
UNKNOWN = ord("N")
CLEAN_LETTERS = np.full(256, UNKNOWN, np.uint8)
CLEAN_LETTERS[list(b"ACGTacgt")] = list(b"ACGTACGT")


@dataclass(frozen=True)
class Contig:
    length: int
    offset: int
    line_bases: int = 0  # FASTA only
    line_bytes: int = 0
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

    def windows(self, contig_names: pa.Array, starts: Positions, width: int) -> Bases:
        """Upper-case bases, one row per 1-based start; N outside the contigs."""
        bases = np.full((len(starts), width), UNKNOWN, np.uint8)
        coded = contig_names.dictionary_encode()
        codes = coded.indices.fill_null(-1).to_numpy()
        for code, name in enumerate(coded.dictionary.to_pylist()):
            if contig := self.contigs.get(name):
                rows = np.flatnonzero(codes == code)
                bases[rows] = self._bases(contig, starts[rows, None] - 1 + np.arange(width))
        return bases

    def _bases(self, contig: Contig, places: Positions) -> Bases:
        is_known = (places >= 0) & (places < contig.length)
        places = np.where(is_known, places, 0)
        if contig.gaps is None:
            lines, within = np.divmod(places, contig.line_bases)
            bases = CLEAN_LETTERS[self.data[contig.offset + lines * contig.line_bytes + within]]
        else:
            bases = TWO_BIT_LETTERS[self.data[contig.offset + (places >> 2)] >> (6 - 2 * (places & 3)) & 3]
            is_known &= np.searchsorted(contig.gaps, places, side="right") % 2 == 0
        return np.where(is_known, bases, np.uint8(UNKNOWN))

    def sequences(self, contig_names: pa.ChunkedArray, starts: pa.ChunkedArray, widths: pa.ChunkedArray) -> pa.Array:
        """`windows` as text, each of its own width: the SQL function `genome_bases`."""
        lengths = widths.to_numpy()
        ends = np.cumsum(lengths, dtype=np.int32)
        owners = np.repeat(np.arange(len(lengths)), lengths)
        places = starts.to_numpy()[owners] + np.arange(len(owners)) - (ends - lengths)[owners]
        bases = self.windows(contig_names.combine_chunks().dictionary_encode().take(owners), places, 1)
        offsets = np.concatenate(([0], ends), dtype=np.int32)
        return pa.StringArray.from_buffers(len(lengths), pa.py_buffer(offsets), pa.py_buffer(bases))


def _fasta_contigs(path: Path) -> dict[str, Contig]:
    import pyfaidx

    # An index beside the file is used while it is fresh, but we write none into the user's folders.
    index = Path(f"{path}.fai")
    with tempfile.TemporaryDirectory() as scratch:
        if not index.exists() or index.stat().st_mtime < path.stat().st_mtime:
            index = Path(scratch) / "genome.fai"
        try:
            with pyfaidx.Faidx(str(path), indexname=str(index)) as fasta:
                return {name: Contig(at.rlen, at.offset, at.lenc, at.lenb) for name, at in fasta.index.items()}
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
