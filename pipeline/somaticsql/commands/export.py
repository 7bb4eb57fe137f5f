"""Export feature matrices."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyConnection

from somaticsql.commands.connect import connect
from somaticsql.database.connection import column
from somaticsql.database.statements import user_relation
from somaticsql.errors import InputError, listing, suggestion
from somaticsql.features.catalog import read_catalog
from somaticsql.features.files import write_batches
from somaticsql.features.matrix import as_columns, feature_batches
from somaticsql.folders import read_sql
from somaticsql.loading.reference import open_genome
from somaticsql.progress import log, progress
from somaticsql.project.settings import Project, read_project

GENOME_ORDER = "try_cast(chrom as integer), chrom, pos, ref, alt"


def export(
    folder: str | Path = ".",
    *,
    cohort: str | None = None,
    dataset: str | None = None,
    sql: str | None = None,
    features: str | list[str] = "default",
    output: str | Path | None = None,
) -> pl.DataFrame | None:
    """A feature matrix in genome order, for a cohort (by default PANCAN) or the variant_id of any SQL.

    With `output` it is streamed to that file, as Parquet, Arrow, TSV or CSV by its suffix;
    without, it is returned.
    """
    project = read_project(folder)
    with connect(folder) as db:
        if sql and (cohort or dataset):
            raise InputError("Give either a cohort or SQL, not both.")
        order = _select_sql(db, sql) if sql else _select_cohort(db, cohort or "PANCAN", dataset)
        batches = _batches(db, project, features, order)
        if output is None:
            return pl.DataFrame(pa.Table.from_batches(batches))
        write_batches(batches, Path(output))
        return None


def _select_cohort(db: DuckDBPyConnection, cohort: str, dataset: str | None) -> str:
    known = column(db, "select distinct cohort from cohorts order by all")
    if cohort not in known:
        raise InputError(f"There is no cohort '{cohort}'. {suggestion(cohort, known)}")
    datasets = column(db, "select dataset from cohorts where cohort = $cohort order by all", cohort=cohort)
    if dataset not in (None, *datasets):
        raise InputError(f"Cohort {cohort} is not in dataset '{dataset}', but in {listing(datasets)}.")
    db.execute(
        f"create temp table selection as {read_sql('steps/export_cohort')}", {"cohort": cohort, "dataset": dataset}
    )
    return f"{GENOME_ORDER}, dataset"


def _select_sql(db: DuckDBPyConnection, sql: str) -> str:
    with user_relation(db, sql) as relation:
        if "variant_id" not in relation.columns:
            raise InputError(f"The SQL must return a column variant_id. It has: {listing(relation.columns)}.")
        db.register("chosen", relation.to_arrow_table())
    db.execute(f"create temp table selection as {read_sql('steps/export_sql')}")
    return "all"


def _batches(
    db: DuckDBPyConnection, project: Project, wanted: str | list[str], order: str
) -> Iterator[pa.RecordBatch]:
    catalog = read_catalog(db, project)
    features = catalog.select(wanted)
    for sentence in catalog.left_out(wanted):
        log.info(sentence)
    genome = open_genome(db, project, column(db, "select build from project")[0])
    n_rows = column(db, "select count(*) from selection")[0]
    with progress("Computing features", n_rows) as advance:
        for rows, matrix in feature_batches(db, features, genome, order):
            yield as_columns(rows, matrix, features)
            advance(len(rows))
    log.info(f"{n_rows:,} variants, {len(features):,} features.")
