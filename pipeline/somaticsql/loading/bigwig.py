"""Read a bigWig track at many positions at once.

A library call per position walks the index and unpacks a block of items every time. Here the index is
read once into arrays, and each block that is needed is inflated once and searched as an array.
The layout is that of Kent et al. 2010, "BigWig and BigBed", supplementary tables.
"""

import struct
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
from isal import isal_zlib
from numpy.typing import NDArray

from somaticsql.errors import InputError
from somaticsql.loading.text import IsalError
from somaticsql.parallel import side_by_side

SIGNATURE = struct.pack("<I", 0x888FFC26)
HEADER = struct.Struct("<4sHHQQQHHQQI")
NODE = struct.Struct("<?xH")
BOUNDS = [("chrom", "<u4"), ("start", "<u4"), ("end_chrom", "<u4"), ("end", "<u4"), ("offset", "<u8")]
INDEX_BRANCH, INDEX_LEAF = np.dtype(BOUNDS), np.dtype([*BOUNDS, ("size", "<u8")])
BLOCK_HEADER_WORDS = 6
BLOCKS_AT_ONCE = 128
BED_GRAPH, FIXED_STEP = 1, 3  # kinds of block, with 3 words and 1 to an item; kind 2 has 2

Integers = NDArray[np.int64]


class Track:
    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            head = file.read(HEADER.size)
        if len(head) < HEADER.size or not head.startswith(SIGNATURE):
            raise InputError(f"{path} is not a bigWig file. Correct `tracks` under [resources].")
        _, _, _, self.names_at, _, self.index_at, _, _, _, _, self.is_compressed = HEADER.unpack(head)
        self.path = path
        self.data = np.asarray(np.memmap(path, np.uint8, "r")).data

    def _leaves(self, at: int, branch: np.dtype[np.void], leaf: np.dtype[np.void]) -> Iterator[NDArray[np.void]]:
        is_leaf, n_items = NODE.unpack_from(self.data, at)
        items = np.frombuffer(self.data, leaf if is_leaf else branch, n_items, at + NODE.size)
        if is_leaf:
            yield items
        else:
            for child in items["offset"].tolist():
                yield from self._leaves(child, branch, leaf)

    @cached_property
    def chromosomes(self) -> dict[str, int]:
        (name_bytes,) = struct.unpack_from("<I", self.data, self.names_at + 8)
        name = ("name", f"S{name_bytes}")
        branch, leaf = np.dtype([name, ("offset", "<u8")]), np.dtype([name, ("id", "<u4"), ("length", "<u4")])
        items = np.concatenate(list(self._leaves(self.names_at + 32, branch, leaf)))
        return {name.decode(): number for name, number, _ in items.tolist()}

    @cached_property
    def index(self) -> tuple[Integers, NDArray[np.void]]:
        """Each block's first place (chromosome and position in one number), and its entry."""
        leaves = b"".join(leaf.data for leaf in self._leaves(self.index_at + 48, INDEX_BRANCH, INDEX_LEAF))
        blocks = np.frombuffer(leaves, INDEX_LEAF)
        return blocks["chrom"].astype(np.int64) << 32 | blocks["start"], blocks

    def _number(self, chrom: str) -> int:
        spellings = [chrom, f"chr{chrom}", *(["chrM", "M"] if chrom == "MT" else [])]
        return next((self.chromosomes[name] for name in spellings if name in self.chromosomes), -1)

    def values(self, chroms: pa.Array, positions: Integers) -> NDArray[np.float32]:
        """The value at each 1-based position; NaN where the track has none."""
        try:
            coded = chroms.dictionary_encode()
            numbers = np.array([*map(self._number, coded.dictionary.to_pylist()), -1])
            return self._values(numbers[coded.indices.fill_null(-1).to_numpy()], positions - 1)
        except (struct.error, ValueError, IsalError) as error:
            raise InputError(f"{self.path} is cut off or corrupt ({error}). Copy or download it again.") from None

    def _values(self, chroms: Integers, starts: Integers) -> NDArray[np.float32]:
        values = np.full(len(starts), np.nan, np.float32)
        places, blocks = self.index
        if not len(blocks):
            return values
        owners = np.searchsorted(places, chroms << 32 | starts, side="right") - 1
        rows = np.flatnonzero((owners >= 0) & (blocks["chrom"][owners] == chroms) & (starts < blocks["end"][owners]))
        rows = rows[np.argsort(owners[rows], kind="stable")]
        needed, firsts, slots = np.unique(owners[rows], return_index=True, return_inverse=True)
        firsts = np.append(firsts, len(rows))

        def fill(first: int) -> None:
            chunk = blocks[needed[first : first + BLOCKS_AT_ONCE]]
            own = slice(firsts[first], firsts[first + len(chunk)])
            values[rows[own]] = _search(self._inflated(chunk), slots[own] - first, starts[rows[own]])

        list(side_by_side(fill, range(0, len(needed), BLOCKS_AT_ONCE)))
        return values

    def _inflated(self, blocks: NDArray[np.void]) -> list[bytes]:
        stored = [self.data[at : at + size] for at, size in blocks[["offset", "size"]].tolist()]
        return [isal_zlib.decompress(block) if self.is_compressed else bytes(block) for block in stored]


def _search(blocks: list[bytes], slots: Integers, starts: Integers) -> NDArray[np.float32]:
    """The value at each 0-based start, in the block of its slot."""
    words = np.frombuffer(b"".join(blocks), "<u4")
    heads = np.cumsum([0, *map(len, blocks)])[slots] // 4
    first, step, span, tail = (words[heads + word].astype(np.int64) for word in (1, 3, 4, 5))
    kind, n_items = tail & 0xFF, tail >> 16
    item_words, items = 4 - kind, heads + BLOCK_HEADER_WORDS

    def start_of(item: Integers) -> Integers:
        return np.where(kind == FIXED_STEP, first + item * step, words[items + item * item_words])

    # Bisect all blocks in step, for the last item that starts at or before the position.
    low, high = np.zeros_like(n_items), n_items
    for _ in range(int(n_items.max()).bit_length()):
        middle = (low + high) // 2
        is_before = start_of(middle) <= starts
        low, high = np.where(is_before, middle, low), np.where(is_before, high, middle)
    at = items + low * item_words
    end = np.where(kind == BED_GRAPH, words.take(at + 1, mode="clip"), start_of(low) + span)
    return np.where(starts < end, words.view("<f4")[at + item_words - 1], np.float32("nan"))
