"""DNA shape, looked up by pentamer in DNAshapeR's table."""

from functools import cache, partial
from itertools import product
from pathlib import Path

import numpy as np

from somaticsql.errors import InputError
from somaticsql.features.sites import BASES, NO_BASE, Feature, Sites, Values
from somaticsql.loading.text import first_lines

# The field of each value in the table, from 0. A step has two: into the pentamer's centre, and out of it.
AT_BASES = {"MGW": 1, "ProT": 7, "EP": 28}
AT_STEPS = {"Roll": (16, 19), "HelT": (22, 25)}
NAMES = {
    "MGW": "Minor groove width",
    "ProT": "Propeller twist",
    "EP": "Electrostatic potential",
    "Roll": "Roll",
    "HelT": "Helix twist",
}
VARIANT, FIRST, LAST = 11, 3, 18  # bases of the paper's window of 20; FIRST to LAST centre a pentamer


def _pentamer_tables(path: Path) -> dict[int, Values]:
    """For each field, its value by base-5 pentamer number; the table has one strand of each pair."""
    opposite = {field: field for field in AT_BASES.values()}
    for into, out in AT_STEPS.values():
        opposite |= {into: out, out: into}
    tables = {field: np.full([NO_BASE + 1] * 5, np.nan) for field in opposite}
    for number, line in enumerate(first_lines(path), 1):
        if cells := line.split():
            try:
                codes = tuple(BASES.index(base) for base in cells[0])
                for field, table in tables.items():
                    table[codes] = float(cells[field])
                    table[tuple(3 - code for code in codes[::-1])] = float(cells[opposite[field]])
            except (ValueError, IndexError):
                raise InputError(f"{path}, line {number}: `dna_shape` must be DNAshapeR's QueryTable.dat.") from None
    if np.isfinite(tables[AT_BASES["MGW"]]).sum() < 4**5:
        raise InputError(f"{path} lacks some of the 512 pentamers. Fetch it again: `somaticsql fetch dna_shape`.")
    return {field: table.ravel() for field, table in tables.items()}


class ShapeTable:
    def __init__(self, path: Path | None) -> None:
        self.pentamers = _pentamer_tables(path) if path else {}
        self.hexamers = cache(self._hexamers)

    def _hexamers(self, shape: str) -> Values:
        """A step's value: the mean of its two pentamers' or, where one is unknown, the other's."""
        into, out = (self.pentamers[field] for field in AT_STEPS[shape])
        before, after = np.repeat(out, NO_BASE + 1), np.tile(into, NO_BASE + 1)
        mean = np.where(np.isnan(before), after, np.where(np.isnan(after), before, (before + after) / 2))
        return np.array([round(value, 2) for value in mean.tolist()])  # NumPy breaks ties another way

    def values(self, sites: Sites, shape: str, base: int, is_mutant: bool) -> Values:
        if shape in AT_BASES:
            table, start, length = self.pentamers[AT_BASES[shape]], base - 2, 5
        elif base < FIRST:
            table, start, length = self.pentamers[AT_STEPS[shape][0]], base - 1, 5
        elif base == LAST:
            table, start, length = self.pentamers[AT_STEPS[shape][1]], base - 2, 5
        else:
            table, start, length = self.hexamers(shape), base - 2, 6
        return table.take(sites.shared(Sites.word, is_mutant, start - VARIANT, length))


def features(path: Path | None) -> list[Feature]:
    table = ShapeTable(path)
    found = []
    for is_mutant, shape in product((False, True), NAMES):
        is_step = shape in AT_STEPS
        for base in range(FIRST - is_step, LAST + 1):
            first, last = max(base - 2, 1) - VARIANT, min(base + 2 + is_step, 20) - VARIANT
            allele = "Mut" if is_mutant else "WT"
            place = f"the step from base {base} to {base + 1}" if is_step else f"base {base}"
            found.append(
                Feature(
                    f"{shape}_{base}_{allele}".lower(),
                    "shape",
                    f"{NAMES[shape]} at {place} of the {'mutant' if is_mutant else 'wild-type'} window, "
                    f"where the variant is base {VARIANT}.",
                    partial(table.values, shape=shape, base=base, is_mutant=is_mutant),
                    paper_name=f"{base}_{shape}_{allele}",
                    is_selected=not is_mutant or first <= 0 <= last,  # the rest equal the wild type
                    reach=max(-first, last),
                    needs="dna_shape",
                )
            )
    return found
