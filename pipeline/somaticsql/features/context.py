"""The bases around a variant, read on the strand where the mutated base is C or T."""

from functools import partial

import numpy as np

from somaticsql.features.sites import BASES, NO_BASE, REACH, Feature, Sites, Values

FLANK = 5
COMPLEMENT = np.array([3, 2, 1, 0, NO_BASE], np.uint8)
ONE_HOT = np.vstack([np.eye(NO_BASE), np.full(NO_BASE, np.nan)]).astype(np.float32).T


def folded(sites: Sites, is_mutant: bool) -> Values:
    """As `Sites.wild_type`, on that strand."""
    bases = sites.mutant if is_mutant else sites.wild_type
    return np.where(sites.is_flipped, COMPLEMENT[bases[::-1]], bases)


def _is_base(sites: Sites, is_mutant: bool, offset: int, base: str) -> Values:
    return ONE_HOT[BASES.index(base)].take(sites.shared(folded, is_mutant)[REACH + offset])


def _hairpin(sites: Sites) -> Values:
    """The strongest stem that puts the variant at the 3' end of a short loop, where APOBEC3A finds it."""
    bases = sites.shared(folded, False)
    best = np.zeros(len(sites))
    for loop in (3, 4):
        is_paired, strength = np.ones(len(sites), bool), np.zeros(len(sites))
        for step in range(FLANK - loop + 1):
            left, right = bases[REACH - loop - step], bases[REACH + 1 + step]
            is_paired &= (left + right == 3) & (left != NO_BASE)
            strength += is_paired * (2 + np.isin(left, [1, 2]))  # hydrogen bonds
        best = np.maximum(best, strength)
    return np.where(bases[REACH] == NO_BASE, np.nan, best)


def features() -> list[Feature]:
    places = [("ref", "the reference base", False, 0, "C"), ("alt", "the new base", True, 0, BASES)]
    for distance in range(1, FLANK + 1):
        places.append((f"left{distance}", f"the base {distance} to the 5' side", False, -distance, BASES))
        places.append((f"right{distance}", f"the base {distance} to the 3' side", False, distance, BASES))
    hairpin = "Hydrogen bonds in a stem that would put the variant at the 3' end of a loop of 3 or 4 bases."
    return [Feature("hairpin", "context", hairpin, _hairpin, reach=FLANK)] + [
        Feature(
            f"{name}_is_{base}",
            "context",
            f"1 if {place} is {base}, on the strand where the reference base is C or T.",
            partial(_is_base, is_mutant=is_mutant, offset=offset, base=base),
            reach=max(abs(offset), 1),
        )
        for name, place, is_mutant, offset, bases in places
        for base in bases
    ]
