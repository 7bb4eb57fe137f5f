"""Settle what a report is about, and write its file."""

import re
from pathlib import Path

from duckdb import DuckDBPyConnection

from somaticsql.commands.connect import connect
from somaticsql.database.connection import column, insert
from somaticsql.database.statements import check_cohort
from somaticsql.errors import InputError, suggestion
from somaticsql.progress import log
from somaticsql.project.files import replacing
from somaticsql.project.outputs import REPORT_SUFFIXES, check_output
from somaticsql.reporting.page import Page
from somaticsql.updating.state import report_key, state_of


def write_report(
    folder: Path,
    cohort: str | None = None,
    gene: str | None = None,
    donor_ids: bool = False,
    output: str | Path | None = None,
) -> Path:
    with connect(folder) as db:
        if cohort:
            check_cohort(db, cohort)
        if gene:
            gene = _known_gene(db, gene)
        _profile(db, folder, gene)
        name = re.sub(r"[^\w.-]+", "_", "-".join(filter(None, ["report", cohort, gene])))
        path = Path(output or folder / f"{name}.html")
        check_output(path, REPORT_SUFFIXES, folder)
        cohort = cohort or "PANCAN"
        # Figures of single donors show one dataset, since datasets can share donors.
        largest = (
            "select dataset from cohort_donors where cohort = $cohort group by all order by count(*) desc, dataset"
        )
        scope = {
            "cohort": cohort,
            "dataset": next(iter(column(db, largest, cohort=cohort)), None),
            "gene": gene,
        }
        key = report_key(folder, state_of(db).run)
        with replacing(path) as partial:
            partial.write_text(Page(db, folder, scope, donor_ids).render(key), encoding="utf-8")
    log.info(f"Wrote {path}")
    return path


def _known_gene(db: DuckDBPyConnection, written: str) -> str:
    [gene] = column(db, "select current_symbol($written::varchar)", written=written)
    known = column(
        db, "select gene from internal.records where gene is not null union select gene from benchmark_variants"
    )
    spellings = {name.upper(): name for name in known}
    if gene.upper() not in spellings:
        raise InputError(f"No variant or label is in the gene '{written}'. {suggestion(written, known)}")
    return str(gene if gene in known else spellings[gene.upper()])


def _profile(db: DuckDBPyConnection, folder: Path, gene: str | None) -> None:
    """Offer `driver_profiles` to the report's queries, with this gene scored now if `train` has not done so."""
    db.execute("create temp table driver_profiles as from internal.driver_profiles")
    is_wanted = """select exists (from internal.driver_models)
        and $gene::varchar in (select gene from internal.gene_proteins)
        and $gene not in (select gene from driver_profiles)"""
    if column(db, is_wanted, gene=gene)[0]:
        from somaticsql.drivers.scoring import profiles

        insert(db, "temp.driver_profiles", profiles(db, folder, [str(gene)]))
