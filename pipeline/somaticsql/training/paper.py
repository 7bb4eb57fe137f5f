"""The recipe of CanDrivR-CS: XGBoost's defaults on a balanced set."""

import numpy as np

from somaticsql.parallel import side_by_side
from somaticsql.training.booster import Array, Recipe, training_rows

RECIPE = Recipe({}, n_trees=100)


def out_of_fold_scores(features: Array, labels: Array, folds: Array, seed: int) -> Array:
    scores = np.empty(len(labels))

    def score_fold(fold: int) -> None:
        rows = training_rows(folds, fold)
        scores[folds == fold] = RECIPE.fit(features[rows], labels[rows], seed).inplace_predict(features[folds == fold])

    list(side_by_side(score_fold, np.unique(folds)))
    return scores
