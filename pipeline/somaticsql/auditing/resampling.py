"""AUC and AUPRC under resampling of whole groups, such as genes: sort once, then reweight."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.float64]
CELLS_IN_CACHE = 2**19


def draw_groups(n_groups: int, n_resamples: int, seed: int) -> NDArray[np.float32]:
    """How often each group (row) is in each resample (column)."""
    random = np.random.default_rng(seed)
    counts = [np.bincount(random.integers(n_groups, size=n_groups), minlength=n_groups) for _ in range(n_resamples)]
    return np.ascontiguousarray(np.array(counts, np.float32).T)


def resampled_metrics(
    labels: NDArray[np.bool_],
    scores: Floats,
    weights: Floats,
    groups: NDArray[np.integer],
    draws: NDArray[np.float32],
) -> tuple[Floats, Floats]:
    """AUC and average precision in each resample; NaN where it lacks a label.

    Only the positives' scores matter: the negatives between two of them act as one. So each resample
    is a sparse product that gives the weight of the positives at each level, and of the negatives at or above it.
    """
    levels = np.unique(-scores[labels])
    level = np.searchsorted(levels, -scores)
    is_tied = np.append(levels, np.nan)[level] == -scores
    present, groups = np.unique(groups, return_inverse=True)

    def by_level(rows: NDArray[np.bool_]) -> csr_array:
        return csr_array((weights[rows], (level[rows], groups[rows])), (len(levels) + 1, len(present)))

    positives, negatives, ties = by_level(labels), by_level(~labels), by_level(~labels & is_tied)
    auc, auprc = np.empty((2, draws.shape[1]))
    step = max(CELLS_IN_CACHE // (len(levels) + len(present)), 16)
    for start in range(0, draws.shape[1], step):
        counts = draws[present, start : start + step].astype(float)
        positive = positives @ counts
        true, false = positive.cumsum(axis=0), (negatives @ counts).cumsum(axis=0)
        with np.errstate(invalid="ignore"):
            outranked = np.einsum("ij,ij->j", positive, false - (ties @ counts) / 2)
            auc[start : start + step] = 1 - outranked / (true[-1] * false[-1])
            auprc[start : start + step] = np.einsum("ij,ij->j", positive, true / (true + false + 1e-300)) / true[-1]
    return auc, np.where(np.isnan(auc), np.nan, auprc)


def interval(values: Floats) -> tuple[float | None, float | None]:
    """The middle 95% of the resamples that have a value."""
    known = values[~np.isnan(values)]
    if not len(known):
        return None, None
    low, high = np.quantile(known, [0.025, 0.975]).round(10).tolist()
    return low, high
