"""Export feature matrices."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyConnection

from somaticsql.commands.connect import connect
from somaticsql.database.connection import column, identifier
from somaticsql.database.queries import execute, query_text
from somaticsql.database.statements import check_cohort, user_relation
from somaticsql.errors import InputError, listing, suggestion
from somaticsql.exporting.files import WRITERS, write_batches
from somaticsql.exporting.variant_files import VARIANT_WRITERS, write_variants
from somaticsql.features.catalog import read_catalog
from somaticsql.features.matrix import as_columns, feature_batches
from somaticsql.features.missing import MissingValues
from somaticsql.parallel import ahead
from somaticsql.progress import log, progress
from somaticsql.project.outputs import check_output
from somaticsql.project.settings import Project, read_project
from somaticsql.reference.opening import open_genome

NARROWING = ["dataset", "cohort", "cancer_type", "donor_id", "sample_id"]  # in a selection of calls
GENOME_ORDER = "internal.genome_order(chrom), pos, ref, alt"


def export(
    folder: str | Path = ".",
    *,
    cohort: str | None = None,
    dataset: str | None = None,
    benchmark: str | None = None,
    sql: str | None = None,
    features: str | list[str] = "default",
    output: str | Path | None = None,
) -> pl.DataFrame | None:
    """A feature matrix in genome order, for a cohort (by default PANCAN), a benchmark, or the variant_id of any SQL.

    With `output` it is streamed to that file, as Parquet, Arrow, TSV or CSV by its suffix;
    without, it is returned. An `output` that ends in .maf or .vcf gets the calls instead, with no features.
    """
    project = read_project(folder)
    if output:
        check_output(output, [*WRITERS, *VARIANT_WRITERS], folder)
    with connect(folder) as db:
        if sum(map(bool, (cohort or dataset, benchmark, sql))) > 1:
            raise InputError("Give only one of a cohort, a benchmark and SQL.")
        if output and Path(output).suffix.lower() in VARIANT_WRITERS:
            if benchmark:
                raise InputError("A benchmark has labels, not calls. Export it as .tsv or .parquet.")
            _choose_calls(db, sql, cohort, dataset)
            write_variants(db, open_genome(db, project), Path(output))
            return None
        if benchmark:
            order = _select_benchmark(db, benchmark)
        else:
            order = _select_sql(db, sql) if sql else _select_cohort(db, cohort or "PANCAN", dataset)
        batches = _batches(db, project, features, order)
        if output is None:
            return pl.DataFrame(pa.Table.from_batches(batches))
        write_batches(batches, Path(output))
        return None


def _choose_calls(db: DuckDBPyConnection, sql: str | None, cohort: str | None, dataset: str | None) -> None:
    if not sql:
        check_cohort(db, cohort or "PANCAN", dataset)
    own = query_text(db, "cohort_selection")
    with _asked(db, sql or own, None if sql else {"cohort": cohort or "PANCAN", "dataset": dataset}) as columns:
        named = [name if name in columns else f"null::varchar as {name}" for name in NARROWING]
        selected = ", ".join(["variant_id", *named, "null::varchar as more_info"])
        db.execute(f"create temp table chosen as select distinct {selected} from asked")


@contextmanager
def _asked(db: DuckDBPyConnection, sql: str, parameters: dict[str, Any] | None) -> Iterator[list[str]]:
    """Offer the SQL's result as `asked`, and give its columns."""
    with user_relation(db, sql, parameters) as relation:
        if "variant_id" not in relation.columns:
            raise InputError(f"The SQL must return a column variant_id. It has: {listing(relation.columns)}.")
        db.register("asked", relation)
        yield relation.columns


def _select_cohort(db: DuckDBPyConnection, cohort: str, dataset: str | None) -> str:
    check_cohort(db, cohort, dataset)
    execute(db, f"create temp table selection as {query_text(db, 'cohort_rows')}", cohort=cohort, dataset=dataset)
    return f"{GENOME_ORDER}, dataset"


def _select_benchmark(db: DuckDBPyConnection, benchmark: str) -> str:
    known = column(db, "select distinct benchmark from benchmark_variants order by all")
    if benchmark not in known:
        raise InputError(f"There is no benchmark '{benchmark}'. {suggestion(benchmark, known)}")
    _select_sql(db, query_text(db, "benchmark_rows"), {"benchmark": benchmark})
    return "gene, residue_of(protein_change), label_id"


def _select_sql(db: DuckDBPyConnection, sql: str, parameters: dict[str, str] | None = None) -> str:
    with _asked(db, sql, parameters) as columns:
        change = "protein_change_of(protein_change)" if "protein_change" in columns else "null::varchar"
        db.execute(f"create temp table chosen as select *, {change} as own_change from asked")
    db.execute(f"create temp table selection as {query_text(db, 'selected_rows', chosen='from temp.chosen')}")
    others = [identifier(name) for name in columns]
    return ", ".join([GENOME_ORDER, *others])


def _batches(db: DuckDBPyConnection, project: Project, wanted: str | list[str], order: str) -> Iterator[pa.RecordBatch]:
    catalog = read_catalog(db, project)
    features = catalog.select(wanted)
    for sentence in catalog.left_out(wanted):
        log.info(sentence)
    genome = open_genome(db, project)
    n_rows = column(db, "select count(*) from selection")[0]
    missing = MissingValues(features)
    with progress("Computing features", n_rows) as advance:
        for rows, matrix in ahead(
            feature_batches(db, features, genome, "from temp.selection", "from internal.background_counts", order), 1
        ):
            missing.add(rows, matrix)
            yield as_columns(rows, matrix, features)
            advance(len(rows))
    log.info(f"{n_rows:,} variants, {len(features):,} features.")
    for sentence in missing.sentences():
        log.info(sentence)
