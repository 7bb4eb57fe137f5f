"""Fit XGBoost models side by side, one thread each, so that no result depends on the number of cores."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import xgboost
from numpy.typing import NDArray

Array = NDArray[Any]

TEST_FOLD = 11


@dataclass(frozen=True)
class Recipe:
    parameters: dict[str, Any]
    n_trees: int

    def fit(self, features: Array, labels: Array, seed: int) -> xgboost.Booster:
        parameters = {"objective": "binary:logistic", **self.parameters, "seed": seed, "nthread": 1}
        matrix = xgboost.QuantileDMatrix(features, labels, nthread=1, max_bin=parameters.get("max_bin", 256))
        return xgboost.train(parameters, matrix, self.n_trees)


def training_rows(folds: Array, held_out: int) -> Array:
    """Which rows the model for a fold learns from: never that fold, nor the test fold."""
    return np.flatnonzero((folds != held_out) & (folds != TEST_FOLD))
