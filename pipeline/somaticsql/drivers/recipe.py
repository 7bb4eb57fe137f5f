"""The driver model: trees on residue features, plus a linear model on a protein model's embeddings."""

from dataclasses import dataclass, replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from somaticsql.training.booster import Array, Fitted, Recipe

TREES = Recipe(
    {
        "max_depth": 5,
        "eta": 0.025,
        "min_child_weight": 8,
        "colsample_bytree": 0.3,
        "subsample": 0.7,
        "reg_lambda": 20,
        "max_bin": 32,
    },
    n_trees=300,
)
EMBEDDING_C = 2e-4  # a thousand columns and about a hundred genes call for a heavy penalty


@dataclass(frozen=True)
class Job:
    features: Array
    embeddings: Array
    labels: Array
    weights: Array
    seed: int


def fit(job: Job) -> dict[str, Fitted]:
    """The two parts are fitted apart, and their log-odds added."""
    weights = job.weights / job.weights.mean()
    model = Fitted(TREES.fit(job.features, job.labels, job.seed, weights), np.arange(job.features.shape[1]))
    if job.embeddings.shape[1]:
        mean, spread = (
            job.embeddings.mean(axis=0, dtype=float),
            job.embeddings.std(axis=0, dtype=float) + 1e-6,
        )
        line = LogisticRegression(C=EMBEDDING_C, tol=1e-6, max_iter=500)
        slopes = line.fit((job.embeddings - mean) / spread, job.labels, weights).coef_[0] / spread
        model = replace(
            model,
            embedding_line=(*slopes.round(9).tolist(), round(float(line.intercept_[0] - slopes @ mean), 7)),
        )
    return {"model": model}
