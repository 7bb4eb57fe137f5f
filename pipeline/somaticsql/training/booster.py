"""Fit XGBoost models side by side, one thread each, so that no result depends on the number of cores."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
import xgboost
from numpy.typing import NDArray

Job = TypeVar("Job")
Result = TypeVar("Result")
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


def side_by_side(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    n_cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    threads = ThreadPoolExecutor(n_cores)
    try:
        yield from threads.map(work, jobs)
    finally:
        threads.shutdown(cancel_futures=True)
