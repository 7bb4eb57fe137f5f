"""What the two protocols share: the runs that they train, and the temporary table of their scores."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import polars as pl
from duckdb import DuckDBPyConnection

from somaticsql.database.connection import insert, rows
from somaticsql.training.booster import Array, Fitted
from somaticsql.training.examples import Examples, FeatureSource

RUN = ["dataset", "cohort", "threshold"]


@dataclass(frozen=True)
class Final:
    """A model that has learnt from every chromosome."""

    name: str
    run: dict[str, Any]
    model: Fitted
    source: FeatureSource
    importance: Array | None = None


def add_scores(db: DuckDBPyConnection, name: str, scored: list[pl.DataFrame]) -> None:
    if scored:
        insert(db, "held_out_scores", pl.concat(scored).with_columns(model=pl.lit(name)))


def scores_of(model: Fitted, examples: Examples, run: dict[str, Any]) -> pl.DataFrame:
    constants = {name: pl.lit(value) for name, value in run.items()}
    return examples.rows.select("variant_id", "split", **constants, score=model.scores(examples.features))


def note_missing(db: DuckDBPyConnection, source: FeatureSource, dataset: str, name: str) -> None:
    insert(db, "missing_features", [row | {"dataset": dataset, "model": name} for row in source.missing.rows()])


def runs_by_dataset(db: DuckDBPyConnection, condition: str) -> dict[str, list[dict[str, Any]]]:
    runs = defaultdict(list)
    for run in rows(db, f"select dataset, cohort, threshold from training_runs where {condition} order by all"):
        runs[run["dataset"]].append(run)
    return runs
