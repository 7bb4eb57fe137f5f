"""The default recipe: one model of all a dataset's cohorts, which each large cohort then refines.

Its label is a second donor, weighted by the number of further donors, whatever the cohort's threshold:
that uses every count. Each cohort's calibration then turns the margin into recurrent against rare.
"""

from dataclasses import dataclass, replace

import numpy as np
from sklearn.metrics import log_loss

from somaticsql.training.booster import Array, Fitted, Recipe, calibration, inner_split, training_rows
from somaticsql.training.examples import Examples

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
HEAVIEST = 4


@dataclass(frozen=True)
class Job:
    examples: Examples  # all of one dataset's cohorts
    cohorts: list[str]  # those that get a model
    held_out: int
    seed: int
    searches: bool


def fit(job: Job) -> dict[str, Fitted]:
    """Each cohort's model for one held-out fold."""
    rows = training_rows(job.examples["fold"], job.held_out)
    training = job.examples.take(rows[job.examples["is_sampled"][rows]])
    recipe = _search(training, job.seed) if job.searches else SHARED
    shared = recipe.fit(training.features, _labels(training), job.seed, _weights(training))
    models = {}
    for cohort in job.cohorts:
        own = training.where(cohort=cohort)
        is_large = _labels(own).sum() >= FEWEST_TO_REFINE
        booster = OWN.fit(own.features, _labels(own), job.seed, _weights(own), shared) if is_large else shared
        model = Fitted(booster, np.arange(own.features.shape[1]))
        labelled = own.take(own["is_recurrent"] | own["is_rare"])
        models[cohort] = calibrated(model, model.margins(labelled.features), labelled["is_recurrent"])
    return models


def calibrated(model: Fitted, margins: Array, labels: Array) -> Fitted:
    slope, intercept = calibration(margins, labels)
    return replace(model, slope=slope, intercept=intercept)


def _labels(examples: Examples) -> Array:
    return examples["n_donors"] > 1


def _weights(examples: Examples) -> Array:
    return np.clip(examples["n_donors"] - 1, 1, HEAVIEST)


def _search(training: Examples, seed: int) -> Recipe:
    fitting, validating = map(training.take, inner_split(training["fold"]))

    def loss(recipe: Recipe) -> float:
        booster = recipe.fit(fitting.features, _labels(fitting), seed, _weights(fitting))
        scores = booster.inplace_predict(validating.features)
        return float(log_loss(_labels(validating), scores, sample_weight=_weights(validating), labels=[0, 1]))

    return min(SEARCHED, key=loss)
