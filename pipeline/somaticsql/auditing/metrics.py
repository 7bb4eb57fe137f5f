"""The intervals of the metrics that SQL works out, by resampling genes."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection

from somaticsql.auditing.resampling import Floats, draw_groups, interval, resampled_metrics
from somaticsql.database.connection import column, insert
from somaticsql.errors import InputError, suggestion
from somaticsql.parallel import side_by_side
from somaticsql.progress import progress
from somaticsql.updating.work import Work


def resampled(
    db: DuckDBPyConnection, relation: str, keys: list[str], n_resamples: int
) -> Iterator[tuple[dict[str, Any], Floats, Floats]]:
    """AUC and AUPRC in each resample of genes, for each key of a relation with label, score and weight.

    The relation numbers its genes (gene_number, below n_genes); equal numbers of genes get equal resamples.
    """
    seed = column(db, "select seed from raw.training_settings")[0]
    draws = cache(partial(draw_groups, n_resamples=n_resamples, seed=seed))
    sql = f"select {', '.join(keys)}, label, score, weight, gene_number, n_genes from {relation} where weight > 0"
    groups = db.sql(sql).pl().partition_by(keys)

    def measure(rows: pl.DataFrame) -> tuple[dict[str, Any], Floats, Floats]:
        arrays = [rows[name].to_numpy() for name in ("label", "score", "weight", "gene_number")]
        return rows[keys].row(0, named=True), *resampled_metrics(*arrays, draws(rows["n_genes"][0]))  # type: ignore[call-arg]

    with progress("Resampling genes", len(groups)) as advance:
        for result in side_by_side(measure, groups):
            yield result
            advance(1)


def _store_intervals(db: DuckDBPyConnection, work: Work, table: str, relation: str, keys: list[str]) -> None:
    names = ["auc_low", "auc_high", "auprc_low", "auprc_high"]
    found = [
        key | dict(zip(names, (*interval(auc), *interval(auprc)), strict=True))
        for key, auc, auprc in resampled(db, relation, keys, work.project.settings.audit.resamples)
    ]
    insert(db, table, found)


def resample_models(db: DuckDBPyConnection, work: Work) -> None:
    keys = ["dataset", "cohort", "threshold", "model", "split", "balance"]
    _store_intervals(db, work, "internal.model_intervals", "internal.resampled_predictions", keys)


def resample_predictors(db: DuckDBPyConnection, work: Work) -> None:
    if work.compare:
        known = column(db, "select distinct predictor from internal.audited_scores order by all")
        for name in set(work.compare) - set(known):
            raise InputError(f"There is no predictor '{name}'. {suggestion(name, known)}")
        db.execute("insert into raw.asked_comparison values (?, ?)", work.compare)
    keys = ["benchmark", "predictor", "balance"]
    _store_intervals(db, work, "internal.predictor_intervals", "internal.audited_scores", keys)


def resample_pairs(db: DuckDBPyConnection, work: Work) -> None:
    keys = ["benchmark", "predictor", "other_predictor", "balance"]
    differences: dict[tuple[str, ...], Floats] = {}
    for key, auc, _ in resampled(db, "internal.paired_scores", [*keys, "sign"], work.project.settings.audit.resamples):
        pair = tuple(key[name] for name in keys)
        differences[pair] = differences.get(pair, 0) + key["sign"] * auc
    found = []
    for pair, difference in differences.items():
        low, high = interval(difference)
        valid = difference[~np.isnan(difference)].round(12)
        p_value = min(2 * (min((valid <= 0).sum(), (valid >= 0).sum()) + 1) / (len(valid) + 1), 1)
        measured = {"difference_low": low, "difference_high": high, "p_value": float(p_value)}
        found.append(dict(zip(keys, pair, strict=True)) | measured)
    insert(db, "internal.comparison_intervals", found)
