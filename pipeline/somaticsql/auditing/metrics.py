"""Fill `predictor_metrics` and `predictor_comparisons`. SQL gives each figure, and resampling its interval."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection

from somaticsql.auditing.resampling import Floats, draw_groups, interval, resampled_metrics
from somaticsql.database.connection import column, insert
from somaticsql.database.steps import create_from, insert_from
from somaticsql.errors import InputError, suggestion
from somaticsql.parallel import side_by_side
from somaticsql.progress import progress


def resampled(
    db: DuckDBPyConnection, relation: str, keys: list[str], n_resamples: int
) -> Iterator[tuple[dict[str, Any], Floats, Floats]]:
    """AUC and AUPRC in each resample of genes, for each key of a relation with label, score and weight.

    The relation numbers its genes (gene_number, below n_genes); equal numbers of genes get equal resamples.
    """
    seed = column(db, "select seed from project")[0]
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


def store_intervals(db: DuckDBPyConnection, table: str, relation: str, keys: list[str], n_resamples: int) -> None:
    names = ["auc_low", "auc_high", "auprc_low", "auprc_high"]
    found = [
        key | dict(zip(names, (*interval(auc), *interval(auprc)), strict=True))
        for key, auc, auprc in resampled(db, relation, keys, n_resamples)
    ]
    _update(db, table, found, keys)


def _update(db: DuckDBPyConnection, table: str, found: list[dict[str, Any]], keys: list[str]) -> None:
    if found:
        db.execute(f"create or replace temp table found as select * from {table} limit 0")
        insert(db, "found", found)
        changes = ", ".join(f"{name} = found.{name}" for name in found[0] if name not in keys)
        matches = " and ".join(f"{table}.{name} = found.{name}" for name in keys)
        db.execute(f"update {table} set {changes} from found where {matches}")


def audit_predictors(db: DuckDBPyConnection, n_resamples: int, compare: tuple[str, str] | None = None) -> None:
    db.execute("delete from predictor_metrics; delete from predictor_comparisons")
    create_from(db, "audited", "audited_scores")
    insert_from(db, "predictor_metrics")
    store_intervals(db, "predictor_metrics", "audited", ["benchmark", "predictor", "balance"], n_resamples)
    _compare(db, n_resamples, compare)


def _compare(db: DuckDBPyConnection, n_resamples: int, asked: tuple[str, str] | None) -> None:
    known = column(db, "select distinct predictor from predictor_metrics order by all")
    for name in set(asked or ()) - set(known):
        raise InputError(f"There is no predictor '{name}'. {suggestion(name, known)}")
    one, other = asked or (None, None)
    create_from(db, "paired", "paired_scores", one=one, other=other)
    insert_from(db, "predictor_comparisons")
    keys = ["benchmark", "predictor", "other_predictor", "balance"]
    differences: dict[tuple[str, ...], Floats] = {}
    for key, auc, _ in resampled(db, "paired", [*keys, "sign"], n_resamples):
        pair = tuple(key[name] for name in keys)
        differences[pair] = differences.get(pair, 0) + key["sign"] * auc
    found = []
    for pair, difference in differences.items():
        low, high = interval(difference)
        valid = difference[~np.isnan(difference)].round(12)
        p_value = min(2 * (min((valid <= 0).sum(), (valid >= 0).sum()) + 1) / (len(valid) + 1), 1)
        measured = {"difference_low": low, "difference_high": high, "p_value": float(p_value)}
        found.append(dict(zip(keys, pair, strict=True)) | measured)
    _update(db, "predictor_comparisons", found, keys)
