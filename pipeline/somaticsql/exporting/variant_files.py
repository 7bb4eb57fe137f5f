"""Write the calls of the temporary table `chosen` as MAF or VCF."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import polars as pl
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from somaticsql.database.connection import column, literal
from somaticsql.database.queries import query_text
from somaticsql.loading.words import MAF_CLASSES
from somaticsql.progress import log
from somaticsql.project.files import replacing
from somaticsql.reference.genome import Genome
from somaticsql.reference.opening import offered_to_sql, warehouse_build

VCF_COLUMNS = ["#CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER", "INFO"]
SAMPLES = """
    select sample_id, min(donor_id), min(cancer_type) from written_calls semi join chosen using (sample_id)
    group by all order by all
"""
TAKEN = {"chosen": "from temp.chosen", "written_calls": "from temp.written_calls"}
AS_IT_IS = "format csv, delimiter '\t', quote '', escape ''"


def _write_maf(db: DuckDBPyConnection, genome: Genome | None, path: Path, more_header: Sequence[str]) -> None:
    classes = [{"name": name, "term": term} for name, terms in MAF_CLASSES.items() for term in terms]
    db.execute(
        f"copy ({query_text(db, 'maf_rows', **TAKEN)}) to {literal(str(path))} ({AS_IT_IS})", {"classes": classes}
    )


def _write_vcf(db: DuckDBPyConnection, genome: Genome | None, path: Path, more_header: Sequence[str]) -> None:
    if not genome and column(db, "select count(*) from written_calls where '-' in (ref, alt)")[0]:
        log.warning("With no `genome`, the base before each indel is written as N.")
    db.execute(
        f"create temp macro anchor_base(chrom, pos) as {'genome_bases(chrom, pos, 1)' if genome else literal('N')}"
    )
    samples = {name: described for name, *described in db.execute(SAMPLES).fetchall()}
    filters = column(
        db, "select distinct unnest(string_split(internal.vcf_filter(filter, is_somatic), ';')) from written_calls"
    )
    chromosomes = column(db, "select distinct chrom from written_calls order by internal.genome_order(chrom)")
    contigs = [genome.written_names.get(name, name) if genome else name for name in chromosomes]
    lengths = [
        f",length={genome.contigs[name].length}" if genome and name in genome.contigs else "" for name in chromosomes
    ]
    header = [
        "##fileformat=VCFv4.3",
        "##source=somaticsql",
        f"##reference={warehouse_build(db)}",
        *(f"##contig=<ID={contig}{length}>" for contig, length in zip(contigs, lengths, strict=True)),
        *(f'##FILTER=<ID={name},Description="As in the source">' for name in sorted(set(filters) - {".", "PASS"})),
        '##INFO=<ID=DONORS,Number=1,Type=Integer,Description="Donors with this line\'s calls">',
        '##INFO=<ID=CSQ,Number=.,Type=String,Description="From the source. Format: SYMBOL|Consequence|HGVSp">',
        '##INFO=<ID=STATUS,Number=1,Type=String,Description="not_somatic, for germline and other such calls">',
        '##FORMAT=<ID=GT,Number=1,Type=String,Description="0/1 where the sample has the call">',
        '##FORMAT=<ID=AF,Number=A,Type=Float,Description="The share of the sample\'s reads that have the allele">',
        *more_header,
        *(f"##tumor_sample={sample}" for sample in samples),
        *("##SAMPLE=<ID={},Donor={},CancerType={}>".format(*map(quote, [name, *samples[name]])) for name in samples),
        "\t".join(VCF_COLUMNS + (["FORMAT", *samples] if samples else [])),
    ]
    names = {"samples": list(samples), "chromosomes": chromosomes, "contigs": contigs}
    write_lines(path, header, db.sql(query_text(db, "vcf_lines", **TAKEN), params=names))


def write_lines(path: Path, header: list[str], lines: DuckDBPyRelation) -> None:
    with path.open("wb") as file:
        file.write("".join(f"{line}\n" for line in header).encode())
        for batch in lines.to_arrow_reader(2048):
            pl.DataFrame(batch).write_csv(file, include_header=False, quote_style="never")


VARIANT_WRITERS = {".maf": _write_maf, ".vcf": _write_vcf}


def write_variants(db: DuckDBPyConnection, genome: Genome | None, path: Path, more_header: Sequence[str] = ()) -> None:
    db.execute(f"create temp table written_calls as {query_text(db, 'written_calls', **TAKEN)}")
    with offered_to_sql(db, genome), replacing(path) as partial:
        VARIANT_WRITERS[path.suffix.lower()](db, genome, partial, more_header)
    log.info(f"Wrote {column(db, 'select count(distinct variant_id) from written_calls')[0]:,} variants to {path}")
