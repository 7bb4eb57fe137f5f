"""Write the calls of the temporary table `chosen` as MAF or VCF."""

import re
from collections.abc import Sequence
from pathlib import Path

import polars as pl
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from somaticsql.database.connection import column, literal
from somaticsql.database.steps import create_from
from somaticsql.folders import read_sql
from somaticsql.loading.genome import Genome
from somaticsql.loading.reference import offer_to_sql
from somaticsql.progress import log
from somaticsql.project.files import replacing

VCF_COLUMNS = ["#CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER", "INFO"]
AS_IT_IS = "format csv, delimiter '\t', quote '', escape ''"


def _write_maf(db: DuckDBPyConnection, genome: Genome | None, path: Path, more_header: Sequence[str]) -> None:
    db.execute(f"copy ({read_sql('steps/maf_rows')}) to {literal(str(path))} ({AS_IT_IS})")


def _write_vcf(db: DuckDBPyConnection, genome: Genome | None, path: Path, more_header: Sequence[str]) -> None:
    if genome:
        offer_to_sql(db, genome)
    elif column(db, "select count(*) from written_calls where '-' in (ref, alt)")[0]:
        log.warning("With no `genome`, the base before each indel is written as N.")
    db.execute(
        f"create temp macro anchor_base(chrom, pos) as {'genome_bases(chrom, pos, 1)' if genome else literal('N')}"
    )
    samples = column(db, "select distinct sample_id from written_calls semi join chosen using (sample_id) order by all")
    filters = re.split("[,;]", ";".join(column(db, "select distinct coalesce(filter, 'PASS') from written_calls")))
    contigs = column(db, "select distinct chrom from written_calls order by try_cast(chrom as integer), chrom")
    header = [
        "##fileformat=VCFv4.3",
        f"##reference={column(db, 'select build from project')[0]}",
        *(f"##contig=<ID={contig}>" for contig in contigs),
        *(
            f'##FILTER=<ID={name},Description="As in the source">'
            for name in sorted({re.sub(r"\s", "_", name) for name in [*filters, "not_somatic"] if name})
        ),
        '##INFO=<ID=DONORS,Number=1,Type=Integer,Description="Donors with this line\'s calls">',
        '##INFO=<ID=CSQ,Number=.,Type=String,Description="From the source. Format: SYMBOL|Consequence|HGVSp">',
        '##FORMAT=<ID=GT,Number=1,Type=String,Description="0/1 where the sample has the call">',
        *more_header,
        *(f"##tumor_sample={sample}" for sample in samples),
        "\t".join(VCF_COLUMNS + (["FORMAT", *samples] if samples else [])),
    ]
    write_lines(path, header, db.sql(read_sql("steps/vcf_lines"), params={"samples": samples}))


def write_lines(path: Path, header: list[str], lines: DuckDBPyRelation) -> None:
    with path.open("wb") as file:
        file.write("".join(f"{line}\n" for line in header).encode())
        for batch in lines.to_arrow_reader(2048):
            pl.DataFrame(batch).write_csv(file, include_header=False, quote_style="never")


VARIANT_WRITERS = {".maf": _write_maf, ".vcf": _write_vcf}


def write_variants(db: DuckDBPyConnection, genome: Genome | None, path: Path, more_header: Sequence[str] = ()) -> None:
    create_from(db, "written_calls")
    with replacing(path) as partial:
        VARIANT_WRITERS[path.suffix.lower()](db, genome, partial, more_header)
    log.info(f"Wrote {column(db, 'select count(distinct variant_id) from written_calls')[0]:,} variants to {path}")
