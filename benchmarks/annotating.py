"""Building with a genome and a gene model: the stand-in exome, whose bases are partly invented."""

import gzip
import re
import shutil
import subprocess
import sys

import numpy as np
import pyarrow as pa

import inputs
import loading
import somaticsql
from somaticsql.reference.genome import Genome
from timing import SOMATICSQL, Measure, measure, print_row

GENOME, GENES = inputs.DATA / "stand_in.2bit", inputs.SHARED / "data/stand_in/genes.gtf.gz"
RESOURCES = f'[resources]\ngenome = "{GENOME}"\ngene_model = "{GENES}"\n'
SITES = """
    select distinct 'chr' || chrom, pos - (alt = '-')::integer as start, '.',
        if('-' in (ref, alt), 'N', '') || trim(ref, '-'),
        if('-' in (ref, alt), 'N', '') || trim(alt, '-'), '.', 'PASS', '.'
    from variants where chrom != 'MT' order by all
"""


def once_prepared(name, *sources):
    """A build that starts from a warehouse with the coding reference and one call."""
    if not GENOME.exists():
        subprocess.run([sys.executable, inputs.SHARED / "tools/stand_in_genome.py", GENOME], check=True)
    folder = inputs.project(name, {"path": inputs.one_row() / "a.maf"}, more=RESOURCES)
    preparing = loading.build(folder)
    shutil.copy(folder / "warehouse.duckdb", folder / "prepared")
    inputs.project(name, *sources, more=RESOURCES)
    restored = lambda: shutil.copy(folder / "prepared", folder / "warehouse.duckdb")  # noqa: E731
    return preparing, measure(SOMATICSQL, "-C", folder, "build", before=restored)


def stand_in():
    preparing, prepared = once_prepared("stand_in", *inputs.gdc_sources())
    print_row("build: one row, preparing the stand-in", preparing)
    without = loading.build(inputs.project("gdc", *inputs.gdc_sources()))
    print_row("build: eight GDC files, with it prepared", prepared, "without it", without)


def for_bcftools():
    """The stand-in as FASTA and as Ensembl's GFF3, and the GDC's distinct alleles as a VCF with no annotation."""
    fasta, gff, calls = (inputs.DATA / f"stand_in.{ending}" for ending in ("fa", "gff3", "vcf"))
    genome = Genome(GENOME)
    with fasta.open("wb") as file:
        for name, contig in genome.contigs.items():
            file.write(f">{name}\n".encode())
            for start in range(1, contig.length + 1, 10**6):
                [bases] = genome.windows(pa.array([name]), np.array([start]), min(10**6, contig.length - start + 1))
                file.write(bases.tobytes() + b"\n")
    with gzip.open(GENES, "rt") as lines, gff.open("w") as file:
        for *row, about in (line.split("\t") for line in lines if line[0] != "#"):
            name, kind = re.search('transcript_id "(.*?)"', about)[1], row[2]
            entries = {
                "transcript": [
                    ("gene", f"ID=gene:{name};Name={name};biotype=protein_coding"),
                    ("mRNA", f"ID=transcript:{name};Parent=gene:{name};biotype=protein_coding"),
                ],
                "CDS": [("CDS", f"Parent=transcript:{name}")],
            }
            file.writelines("\t".join([*row[:2], own, *row[3:], text]) + "\n" for own, text in entries.get(kind, []))
    sites = somaticsql.query(SITES, inputs.DATA / "stand_in")
    contigs = "".join(f"##contig=<ID={name},length={own.length}>\n" for name, own in genome.contigs.items())
    header = f"##fileformat=VCFv4.2\n{contigs}#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n"
    unanchored = inputs.DATA / "unanchored.vcf"
    unanchored.write_text(header + sites.write_csv(separator="\t", include_header=False))
    subprocess.run(["bcftools", "norm", "-N", "-c", "s", "-f", fasta, "-o", calls, unanchored], check=True)
    return fasta, gff, calls


def csq():
    """Run `stand_in` first."""
    fasta, gff, calls = for_bcftools()
    whole = once_prepared("raw_vcf", {"path": calls})[1]
    bare = loading.build(inputs.project("raw_vcf_bare", {"path": calls}))
    peer = measure("bcftools", "csq", "--local-csq", "--force", "-f", fasta, "-g", gff, calls)
    print_row("build: the GDC's alleles as a raw VCF, annotated", whole, "bcftools csq", peer)
    print_row("what annotation adds to that build", Measure(whole.seconds - bare.seconds, 0), "bcftools csq", peer)
