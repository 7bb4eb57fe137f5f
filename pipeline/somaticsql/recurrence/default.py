"""The default recipe: one model of all a dataset's cohorts, which each large cohort then refines.

Its labels and weights are those of sql/recurrence/learning_sets.sql. Each cohort's calibration then turns the margin
into recurrent against rare.
"""

from dataclasses import dataclass, replace

import numpy as np
from sklearn.metrics import log_loss

from somaticsql.recurrence.examples import Examples
from somaticsql.training.booster import Array, Fitted, Recipe, calibration, inner_split

TREES = {"eta": 0.25, "max_bin": 32, "min_child_weight": 5, "colsample_bynode": 0.3, "reg_lambda": 20}
SHARED = Recipe(TREES | {"max_depth": 5}, n_trees=50)
SEARCHED = [
    SHARED,
    Recipe(TREES | {"max_depth": 3}, n_trees=80),
    Recipe(TREES | {"max_depth": 4, "eta": 0.08}, n_trees=250),
    Recipe(TREES | {"max_depth": 7, "eta": 0.08, "min_child_weight": 20}, n_trees=200),
]
OWN = Recipe(TREES | {"max_depth": 3, "eta": 0.1}, n_trees=20)
FEWEST_TO_REFINE = 1000  # variants with a second donor; with fewer, refining did harm


@dataclass(frozen=True)
class Job:
    examples: Examples  # all of one dataset's cohorts
    cohorts: list[str]  # those that get a model
    folds: list[int]  # those to learn from
    seed: int
    searches: bool


def fit(job: Job) -> dict[str, Fitted]:
    """Each cohort's model for one held-out fold."""
    training = job.examples.in_folds(job.folds)
    recipe = _search(training, job.seed) if job.searches else SHARED
    shared = recipe.fit(training.features, training["label"], job.seed, training["weight"])
    models = {}
    for cohort in job.cohorts:
        own = training.where(cohort=cohort)
        is_large = own["label"].sum() >= FEWEST_TO_REFINE
        booster = OWN.fit(own.features, own["label"], job.seed, own["weight"], shared) if is_large else shared
        model = Fitted(booster, np.arange(own.features.shape[1]))
        labelled = own.take(own["is_recurrent"] | own["is_rare"])
        models[cohort] = calibrated(model, model.margins(labelled.features), labelled["is_recurrent"])
    return models


def calibrated(model: Fitted, margins: Array, labels: Array) -> Fitted:
    slope, intercept = calibration(margins, labels)
    return replace(model, slope=slope, intercept=intercept)


def _search(training: Examples, seed: int) -> Recipe:
    fitting, validating = map(training.take, inner_split(training["fold"]))

    def loss(recipe: Recipe) -> float:
        booster = recipe.fit(fitting.features, fitting["label"], seed, fitting["weight"])
        scores = booster.inplace_predict(validating.features)
        return float(log_loss(validating["label"], scores, sample_weight=validating["weight"], labels=[0, 1]))

    return min(SEARCHED, key=loss)
