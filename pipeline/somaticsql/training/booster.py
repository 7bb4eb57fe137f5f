"""Fit XGBoost models with one thread each, so that no result depends on the number of cores."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import xgboost
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

Array = NDArray[Any]

ROWS_FOR_BINS = 4000
LEAST_SLOPE = 0.05


@dataclass(frozen=True)
class Recipe:
    parameters: dict[str, Any]
    n_trees: int

    def fit(
        self,
        features: Array,
        labels: Array,
        seed: int,
        weights: Array | None = None,
        start: xgboost.Booster | None = None,
    ) -> xgboost.Booster:
        """With `start`, the trees are added to a copy of that model's."""
        parameters = {"objective": "binary:logistic", **self.parameters, "seed": seed, "nthread": 1}
        binning = {"nthread": 1, "max_bin": parameters.get("max_bin", 256)}
        # Weighted quantiles of every row take as long as the trees; those of a few rows serve as well.
        few = features[:: max(len(features) // ROWS_FOR_BINS, 1)]
        bins = None if weights is None else xgboost.QuantileDMatrix(few, **binning)
        matrix = xgboost.QuantileDMatrix(features, labels, weight=weights, ref=bins, **binning)
        return xgboost.train(parameters, matrix, self.n_trees, xgb_model=start)


@dataclass(frozen=True)
class Fitted:
    """A booster, the columns that it reads, and the line that turns its margin into log-odds at even odds."""

    booster: xgboost.Booster
    columns: Array
    slope: float = 1
    intercept: float = 0
    embedding_line: Sequence[float] = ()  # slopes, then the intercept, of a linear part that adds to the margin
    selection: Sequence[tuple[int, float]] = ()  # the inner AUC at each number of features, if they were selected

    def margins(self, features: Array) -> Array:
        if not len(features):
            return np.empty(0)
        return np.asarray(self.booster.inplace_predict(features[:, self.columns], predict_type="margin"), float)

    def embedding_margins(self, embeddings: Array) -> Array:
        *slopes, intercept = self.embedding_line or [0]
        return np.asarray(embeddings[:, : len(slopes)] @ np.array(slopes) + intercept)

    def scores(self, features: Array, more_margins: Array | float = 0) -> Array:
        """The probability of the positive class, were both classes equally common."""
        return np.asarray(expit(self.slope * (self.margins(features) + more_margins) + self.intercept))

    def shap_values(self, features: Array) -> Array:
        """Each column's part in each row's margin."""
        return np.asarray(self.booster.predict(xgboost.DMatrix(features[:, self.columns]), pred_contribs=True))[:, :-1]

    def gains(self) -> Array:
        """The total gain of each of its columns."""
        gains = self.booster.get_score(importance_type="total_gain")
        return np.array([gains.get(f"f{number}", 0) for number in range(len(self.columns))], float)


def calibration(margins: Array, labels: Array, weights: Array | None = None) -> tuple[float, float]:
    """Platt's slope and intercept, with both classes weighted equally."""
    if labels.all() or not labels.any():
        return 1, 0
    line = LogisticRegression(class_weight="balanced").fit(margins[:, None], labels, weights)
    # A model that did no better than chance is not turned around.
    slope = max(float(line.coef_[0, 0]), LEAST_SLOPE)
    return round(slope, 8), round(float(line.intercept_[0] + (line.coef_[0, 0] - slope) * margins.mean()), 8)


def inner_split(folds: Array) -> tuple[Array, Array]:
    """Rows to fit and to validate on, for choosing among settings within a training set."""
    is_validating = np.isin(folds, np.unique(folds)[::3])
    return np.flatnonzero(~is_validating), np.flatnonzero(is_validating)
