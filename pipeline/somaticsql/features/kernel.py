"""The k-spectrum kernel between the wild-type and mutant windows."""

from functools import partial

import numpy as np

from somaticsql.features import paper_selection
from somaticsql.features.sites import NO_BASE, REACH, Feature, Sites, Values

WIDEST = 10
# The paper's letter for each pair of windows: whether the first and the second are mutant.
PAIRS = {"w": (False, False), "x": (False, True), "y": (True, False), "z": (True, True)}


def _window(sites: Sites, is_mutant: bool, width: int = WIDEST) -> Values:
    return (sites.mutant if is_mutant else sites.wild_type)[REACH - width // 2 : REACH + width // 2]


def _matches(sites: Sites, pair: str, k: int) -> Values:
    """Whether the k-mer at i of one window is the k-mer at j of the other. The kernel is the number that are."""
    if k == 1:
        one, other = (_window(sites, is_mutant) for is_mutant in PAIRS[pair])
        return one[:, None] == other[None, :]
    return sites.shared(_matches, pair, k - 1)[:-1, :-1] & sites.shared(_matches, pair, 1)[k - 1 :, k - 1 :]


def _values(sites: Sites, width: int, k: int, pair: str) -> Values:
    inside = slice((WIDEST - width) // 2, (WIDEST + width) // 2 - k + 1)
    total = sites.shared(_matches, pair, k)[inside, inside].view(np.uint8).sum(axis=(0, 1), dtype=np.uint8)
    return np.where((_window(sites, False, width) == NO_BASE).any(axis=0), np.float32("nan"), total)


def features() -> list[Feature]:
    return [
        Feature(
            f"kernel_{width}_{k}_{pair}",
            "kernel",
            f"The {k}-spectrum kernel of the {' and '.join('mutant' if side else 'wild-type' for side in sides)} "
            f"windows of {width} bases.",
            partial(_values, width=width, k=k, pair=pair),
            paper_name=f"{width}_{k}_{pair}",
            is_selected=f"{width}_{k}_{pair}" in paper_selection.KERNELS,
            reach=width // 2,
        )
        for width in range(2, WIDEST + 1, 2)
        for k in range(1, width)
        for pair, sides in PAIRS.items()
    ]
