"""The rows and feature matrix of a selection of variants, for the models."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyConnection

from somaticsql.features.catalog import read_catalog
from somaticsql.features.matrix import feature_batches
from somaticsql.features.missing import MissingValues
from somaticsql.features.sites import Feature
from somaticsql.project.settings import Project
from somaticsql.reference.opening import open_genome
from somaticsql.training.booster import Array


@dataclass(frozen=True)
class Examples:
    rows: pl.DataFrame
    features: Array  # one row per variant

    def __getitem__(self, name: str) -> Array:
        return self.rows[name].to_numpy()

    def take(self, chosen: Array) -> "Examples":
        numbers = np.flatnonzero(chosen) if chosen.dtype == bool else chosen
        return Examples(self.rows[numbers], self.features[numbers])

    def in_folds(self, folds: list[int]) -> "Examples":
        return self.take(np.isin(self["fold"], folds))

    def where(self, **values: Any) -> "Examples":
        is_wanted = pl.all_horizontal(pl.col(name) == value for name, value in values.items())
        return self.take(self.rows.select(is_wanted).to_series().to_numpy())


class FeatureSource:
    """One model's features, computed for any SQL selection of the warehouse."""

    def __init__(
        self, db: DuckDBPyConnection, project: Project, features: list[Feature], left_out: Sequence[str] = ()
    ) -> None:
        self.db = db
        self.left_out = left_out  # sentences on the features that could not be computed
        self.features = features
        self.genome = open_genome(db, project)
        self.missing = MissingValues(features)

    @classmethod
    def for_training(cls, db: DuckDBPyConnection, project: Project, model: str) -> "FeatureSource":
        """The project's choice of features applies to its protocol's model; the other keeps its own set."""
        settings, catalog = project.settings.train, read_catalog(db, project)
        has_own = project.settings.features.columns or project.settings.features.models
        usual = [model, "columns", "models"] if has_own else [model]
        wanted = (settings.features if model == settings.protocol else None) or usual
        return cls(db, project, catalog.select(wanted), catalog.left_out(wanted))

    def of_sets(self, sets: str, order: str) -> Examples:
        """For a select from the sets in sql/recurrence, with the background rates of each row's dataset and cohort."""
        own = "null::varchar as own_change, dataset as own_dataset, cohort as own_cohort"
        return self.examples(f"select *, {own} from ({sets})", "from internal.training_background", order)

    def examples(self, selection: str, background: str, order: str) -> Examples:
        self.missing = MissingValues(self.features)
        batches, matrices = [], []
        for rows, matrix in feature_batches(self.db, self.features, self.genome, selection, background, order):
            self.missing.add(rows, matrix)
            batches.append(rows)
            matrices.append(matrix.T)
        rows = pl.DataFrame(pa.Table.from_batches(batches))
        return Examples(rows, np.ascontiguousarray(np.vstack(matrices)))
