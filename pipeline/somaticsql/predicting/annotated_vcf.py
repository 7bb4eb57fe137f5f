"""Write scores into the INFO column of a VCF."""

from pathlib import Path

import polars as pl
from duckdb import DuckDBPyConnection

from somaticsql.database.connection import identifier, rows
from somaticsql.database.queries import query_text
from somaticsql.errors import InputError
from somaticsql.exporting.variant_files import write_lines, write_variants
from somaticsql.project.files import replacing
from somaticsql.project.settings import Project
from somaticsql.reference.opening import open_genome

DESCRIPTIONS = {
    "recurrence_score": "Probability of recurring, at even odds. Not a driver call",
    "recurrence_probability": "Probability of recurring, at the cohort's base rate. Not a driver call",
    "recurrence_contributions": "The features that moved the recurrence score most, in log-odds",
    "reason": "Why there is no recurrence score",
    "driver_score": "Driver score, for ranking within a gene",
    "driver_score_no_cohort": "Driver score with no feature from the cohorts",
    "driver_contributions": "The features that moved the driver score most, in log-odds",
    "driver_reason": "Why there is no driver score",
}


def write_vcf(db: DuckDBPyConnection, project: Project, scored: pl.DataFrame, path: Path) -> None:
    """A VCF keeps its own header and lines. Any other file gives a line for each variant, on the warehouse's build."""
    [file] = rows(db, "select * from internal.files where kind in ('variants', 'variant_genes')")
    if file["kind"] != "variants":
        raise InputError("Protein changes have no place in a VCF. Write .tsv or .parquet.")
    names = [name for name in DESCRIPTIONS if name in scored.columns]
    described = [
        f"##INFO=<ID=SSQ_{name.upper()},Number=A,Type={'Float' if scored[name].dtype.is_float() else 'String'},"
        f'Description="somaticsql: {DESCRIPTIONS[name]}">'
        for name in names
    ]
    values = ", ".join(
        f"round({identifier(name)}, 5)::varchar"
        if scored[name].dtype.is_float()
        else f"internal.vcf_text(replace(replace({identifier(name)}, ', ', '~'), ' ', '_'))"
        for name in names
    )
    db.register("scored", scored)
    db.execute(f"create temp table allele_info as select line, part, variant_id, [{values}] as info from scored")
    keys = {"keys": [f"SSQ_{name.upper()}" for name in names]}
    if file["format"] in ("vcf", "icgc_vcf"):
        meta = [line for line in file["preamble"].split("\n") if line and not line.startswith("##INFO=<ID=SSQ_")]
        with replacing(path) as partial:
            write_lines(
                partial,
                [*meta, *described, "\t".join(file["columns"])],
                db.sql(query_text(db, "annotated_lines", allele_info="from temp.allele_info"), params=keys),
            )
    else:
        db.execute(
            """create temp table chosen as select variant_id, null::varchar as dataset, null::varchar as cohort,
            null::varchar as cancer_type, null::varchar as donor_id, null::varchar as sample_id,
            internal.info_text($keys::varchar[], [any_value(info)]) as more_info
            from allele_info group by variant_id""",
            keys,
        )
        db.execute("update raw.records set is_pass = true")  # every scored variant is written
        write_variants(db, open_genome(db, project), path, described)
