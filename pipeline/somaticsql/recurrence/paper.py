"""The recipe of CanDrivR-CS: XGBoost's defaults on a balanced set."""

from dataclasses import dataclass, replace

import numpy as np
from sklearn.metrics import roc_auc_score

from somaticsql.recurrence.examples import Examples
from somaticsql.training.booster import Array, Fitted, Recipe, inner_split

RECIPE = Recipe({}, n_trees=100)
FEWEST_FEATURES = 4


@dataclass(frozen=True)
class Job:
    examples: Examples  # one cohort's balanced set
    folds: list[int]  # those to learn from
    seed: int
    selects_features: bool


def fit(job: Job) -> dict[str, Fitted]:
    """The model for one held-out fold."""
    training = job.examples.in_folds(job.folds)
    columns = _informative(training.features)
    steps: dict[int, float] = {}
    if job.selects_features:
        columns, steps = _select(training, columns, job.seed)
    return {"model": replace(_fitted(training, columns, job.seed), selection=list(steps.items()))}


def _fitted(examples: Examples, columns: Array, seed: int) -> Fitted:
    return Fitted(RECIPE.fit(examples.features[:, columns], examples["is_recurrent"], seed), columns)


def _informative(features: Array) -> Array:
    """All columns but constant ones and repeats. XGBoost never splits on those, yet spends time on them."""
    columns = np.ascontiguousarray(features.T).view(np.uint32)
    firsts = {column.tobytes(): number for number, column in reversed(list(enumerate(columns)))}
    return np.array(sorted(number for number in firsts.values() if np.ptp(columns[number])) or [0])


def _select(training: Examples, columns: Array, seed: int) -> tuple[Array, dict[int, float]]:
    """Add features in the order of their importance, doubling their number; keep the best on inner folds."""
    fitting, validating = map(training.take, inner_split(training["fold"]))
    ranked = columns[np.argsort(-_fitted(fitting, columns, seed).gains(), kind="stable")]
    sizes = sorted({min(FEWEST_FEATURES << doubling, len(ranked)) for doubling in range(len(ranked).bit_length())})
    steps = {
        size: float(
            roc_auc_score(validating["is_recurrent"], _fitted(fitting, ranked[:size], seed).scores(validating.features))
        )
        for size in sizes
    }
    return np.sort(ranked[: max(steps, key=steps.__getitem__)]), steps
