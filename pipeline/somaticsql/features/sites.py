"""What a feature is, and the batch of variants that it is computed from."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from somaticsql.reference.genome import UNKNOWN, Bases, Genome

Values = NDArray[Any]
Shared = TypeVar("Shared")

BASES = "ACGT"
NO_BASE = len(BASES)
RESIDUES = "ACDEFGHIKLMNPQRSTVWY"
REACH = 10  # of the window that most sequence features are cut from


def _coding(letters: str) -> Bases:
    """A table from each byte to its place in `letters`; any other byte comes after them."""
    table = np.full(256, len(letters), np.uint8)
    table[list(letters.encode())] = range(len(letters))
    return table


BASE_CODES, RESIDUE_CODES = _coding(BASES), _coding(RESIDUES)


def letters_of(text: pa.Array, width: int) -> Bases:
    """Text of one fixed width, as a matrix of bytes."""
    fixed = text.cast(pa.binary()).cast(pa.binary(width))
    return np.frombuffer(fixed.buffers()[1], np.uint8, len(text) * width, fixed.offset * width).reshape(-1, width)


@dataclass
class Sites:
    """A batch of rows of sql/features/feature_inputs.sql."""

    rows: pa.RecordBatch
    genome: Genome | None = None
    _shared: dict[Any, Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.rows)

    def shared(self, compute: Callable[..., Shared], *arguments: Any) -> Shared:
        """`compute(self, *arguments)`, worked out once for all the features that need it."""
        if (compute, arguments) not in self._shared:
            self._shared[compute, arguments] = compute(self, *arguments)
        return self._shared[compute, arguments]

    @cached_property
    def positions(self) -> NDArray[np.int64]:
        return np.asarray(self.rows["pos"].fill_null(0), np.int64)

    @cached_property
    def is_flipped(self) -> NDArray[np.bool_]:
        return np.asarray(self.rows["is_flipped"])

    @cached_property
    def wild_type(self) -> Bases:
        """Base codes, one row per offset from -REACH to REACH. Unknown for all but SNVs that match the sequence."""
        ref = letters_of(self.rows["snv"], 2)[:, :1]
        letters = letters_of(self.rows["context"], 2 * REACH + 1)
        if self.genome:
            letters = self.genome.windows(self.rows["chrom"], self.positions - REACH, 2 * REACH + 1)
        is_known = (letters[:, [REACH]] == ref) & (ref != UNKNOWN)
        return np.ascontiguousarray(BASE_CODES[np.where(is_known, letters, UNKNOWN)].T)

    @cached_property
    def mutant(self) -> Bases:
        bases = self.wild_type.copy()
        bases[REACH] = np.where(bases[REACH] == NO_BASE, NO_BASE, BASE_CODES[letters_of(self.rows["snv"], 2)[:, 1]])
        return bases

    @cached_property
    def residues(self) -> NDArray[np.intp]:
        """Two rows of codes: the wild-type and the mutant amino acid."""
        return np.ascontiguousarray(RESIDUE_CODES[letters_of(self.rows["residues"], 2)].T, np.intp)

    def word(self, is_mutant: bool, first: int, length: int) -> NDArray[np.intp]:
        """The bases from offset `first`, as a number in base 5."""
        bases = (self.mutant if is_mutant else self.wild_type)[REACH + first :][:length]
        number: NDArray[np.intp] = np.ravel_multi_index(tuple(bases), [NO_BASE + 1] * length)
        return number

    def column(self, name: str) -> Values:
        return np.asarray(pc.cast(self.rows[name], pa.float32(), safe=False).fill_null(np.nan))


@dataclass(frozen=True)
class Feature:
    name: str
    group: str
    description: str
    values: Callable[[Sites], Values]
    paper_name: str | None = None
    is_selected: bool = False  # by the paper
    reach: int = 0  # how many bases it needs on a side of the variant
    needs: str | None = None  # a resource, an annotation, or the protein change
    expression: str | None = None  # SQL over feature_inputs, for features that are looked up there


def looked_up(name: str, group: str, description: str, expression: str, **more: Any) -> Feature:
    return Feature(name, group, description, lambda sites: sites.column(f"={name}"), expression=expression, **more)
