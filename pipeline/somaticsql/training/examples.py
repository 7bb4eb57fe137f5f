"""The rows and feature matrix of a selection of variants, for the models."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyConnection

from somaticsql.database.connection import insert
from somaticsql.features.catalog import read_catalog
from somaticsql.features.matrix import feature_batches
from somaticsql.features.missing import MissingValues
from somaticsql.features.sites import Feature
from somaticsql.loading.reference import open_genome
from somaticsql.progress import log
from somaticsql.project.settings import Project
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

    def where(self, **values: Any) -> "Examples":
        is_wanted = pl.all_horizontal(pl.col(name) == value for name, value in values.items())
        return self.take(self.rows.select(is_wanted).to_series().to_numpy())


class FeatureSource:
    """One model's features, computed for any SQL selection of the warehouse."""

    def __init__(self, db: DuckDBPyConnection, project: Project, features: list[Feature]) -> None:
        self.db = db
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
        notes = catalog.left_out(wanted)
        for note in notes:
            log.info(f"{model} model: {note}")
        insert(db, "features_left_out", [{"model": model, "note": note} for note in notes])
        return cls(db, project, catalog.select(wanted))

    def examples(self, sql: str, order: str, **parameters: Any) -> Examples:
        self.db.execute(f"create or replace temp table selection as {sql}", parameters)
        self.missing = MissingValues(self.features)
        batches, matrices = [], []
        for rows, matrix in feature_batches(self.db, self.features, self.genome, order):
            self.missing.add(rows, matrix)
            batches.append(rows)
            matrices.append(matrix.T)
        rows = pl.DataFrame(pa.Table.from_batches(batches))
        return Examples(rows, np.ascontiguousarray(np.vstack(matrices)))
