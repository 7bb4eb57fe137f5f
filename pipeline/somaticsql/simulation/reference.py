"""Write the invented genome as the files that a real one comes in."""

from pathlib import Path

import numpy as np
import polars as pl
import pybigtools

from somaticsql.simulation.genome import (
    AMINO_ACIDS,
    CHROMOSOMES,
    FIRST_EXON,
    LENGTH,
    SimulatedGenome,
    letters,
)


def write_reference(genome: SimulatedGenome, snvs: pl.DataFrame, folder: Path, random: np.random.Generator) -> None:
    _write_fasta(folder / "genome.fa", [f"chr{name}" for name in CHROMOSOMES], letters(genome.bases))
    proteins = letters(genome.codons[:, :-1], "".join(AMINO_ACIDS))
    _write_fasta(folder / "proteins.fa", [f"sp|{gene}|SIMULATED GN={gene}" for gene in genome.genes["gene"]], proteins)
    exons = [
        genome.genes.select(
            chrom="chr" + pl.col("chrom"),
            source=pl.lit("SIMULATED"),
            kind=pl.lit("CDS"),
            start=places.min(axis=1) + 1,
            end=places.max(axis=1) + 1,
            score=pl.lit("."),
            strand=pl.when("is_reverse").then(pl.lit("-")).otherwise(pl.lit("+")),
            phase=pl.lit(phase),
            about=pl.format('gene_name "{}"; transcript_id "{}-201";', "gene", "gene"),
        )
        for places, phase in zip(np.hsplit(genome.coding_places, [FIRST_EXON]), (0, -FIRST_EXON % 3), strict=True)
    ]
    pl.concat(exons).write_csv(folder / "genes.gtf", separator="\t", include_header=False, quote_style="never")

    # Conservation is higher in the domain where a gene's drivers lie, if it has any.
    codons = snvs.group_by("chrom", start=pl.col("pos") // 3 * 3).agg(pl.col("in_domain").max()).sort("chrom", "start")
    values = random.normal(1 + 2 * codons["in_domain"].to_numpy(), 1).round(2)
    spans = codons.select("chr" + pl.col("chrom"), "start", end=pl.col("start") + 3, value=values)
    pybigtools.open(str(folder / "conservation.bw"), "w").write(
        {f"chr{name}": LENGTH for name in CHROMOSOMES}, spans.iter_rows()
    )


def _write_fasta(path: Path, names: list[str], sequences: pl.Series) -> None:
    wrapped = sequences.str.replace_all("(.{60})", "$1\n").str.strip_chars()
    path.write_text("".join(f">{name}\n{text}\n" for name, text in zip(names, wrapped, strict=True)), encoding="utf-8")
