"""Invented tumours: passengers that follow a mutational signature, and drivers under selection."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from somaticsql.simulation.genome import N_CODONS

CLOCK = {r"^.....CG....>T": 14.0}


@dataclass(frozen=True)
class CancerType:
    n_donors: int
    median_burden: int
    # How much likelier a change is, by a pattern on its 11 bases and new base, with C or T in the middle.
    signature: dict[str, float]


CANCER_TYPES = {
    "SKIN": CancerType(220, 110, {r"^....[CT]C.....>T": 40, r"^...TTC[CG]....>T": 4}),
    "COLON": CancerType(260, 50, {r"^.....CG....>T": 60, r"^....GCG....>T": 2}),
    "LUNG": CancerType(240, 70, {r"^.....C.....>A": 7, r"^....TC[AT]....>[TG]": 14, **CLOCK}),
    "KIDNEY": CancerType(90, 10, CLOCK),
}


def with_selection(snvs: pl.DataFrame, random: np.random.Generator) -> pl.DataFrame:
    """Mark the drivers: hotspot residues of oncogenes, and truncations and one domain of tumour suppressors."""
    n_genes = int(snvs["gene_number"].to_numpy().max()) + 1
    gene, residue = snvs["gene_number"].to_numpy(), snvs["residue"].to_numpy()
    distance = np.abs(residue - random.integers(40, N_CODONS - 40, n_genes)[gene])
    is_hotspot = (distance < 12) & (residue % 4 == 0)
    is_missense = (pl.col("old") != pl.col("new")) & (pl.col("new") != "*") & (pl.col("residue") > 1)
    is_radical = pl.col("new").is_in(list("PDEKRWG"))
    complement = pl.col("change").str.replace_many(list("ACGT"), list("TGCA"))
    return (
        snvs.with_columns(
            change=pl.col("context") + ">" + pl.col("alt"),
            is_missense=is_missense,
            in_domain=distance < 25,
            gene_rate=random.lognormal(0, 0.4, n_genes)[gene],
            advantage=pl.when((pl.col("role") == "ONC") & is_missense & is_hotspot)
            .then(pl.Series(random.lognormal(0, 1.5, len(snvs))))
            .when((pl.col("role") == "TSG") & ((pl.col("new") == "*") | (is_missense & is_radical & (distance < 25))))
            .then(0.6)
            .otherwise(0),
        )
    ).with_columns(
        change=pl.when(pl.col("ref").is_in(["C", "T"]))
        .then("change")
        .otherwise(complement.str.head(11).str.reverse() + complement.str.tail(2))
    )


def simulate_calls(snvs: pl.DataFrame, name: str, random: np.random.Generator) -> pl.DataFrame:
    kind = CANCER_TYPES[name]
    rate = snvs["gene_rate"].to_numpy().copy()
    for pattern, factor in kind.signature.items():
        rate[snvs["change"].str.contains(pattern).to_numpy()] *= factor
    # Each cancer type leans on a few drivers of its own.
    gene = snvs["gene_number"].to_numpy()
    selected = snvs["advantage"].to_numpy() * np.sqrt(rate) * random.lognormal(0, 1.5, gene.max() + 1)[gene]
    burden = random.lognormal(np.log(kind.median_burden), 0.7, kind.n_donors).astype(int) + 1
    burden[:2] *= 25  # hypermutators
    drawn = [
        snvs[random.choice(len(snvs), counts.sum(), p=weights / weights.sum())].with_columns(
            donor=np.repeat(np.arange(kind.n_donors), counts) + 1
        )
        for weights, counts in [(rate, burden), (selected, random.poisson(3, kind.n_donors))]
    ]
    calls = pl.concat(drawn).unique(["donor", "chrom", "pos"], keep="first", maintain_order=True)
    depth = random.poisson(90, len(calls))
    return calls.with_columns(
        sample=pl.format("{}-{}", pl.lit(name), pl.col("donor").cast(pl.String).str.zfill(3)),
        depth=depth,
        alt_reads=np.maximum(random.binomial(depth, random.beta(4, 9, len(calls))), 3),
        is_artefact=random.random(len(calls)) < 0.02,
    ).sort("donor", "chromosome", "pos")


def as_maf(calls: pl.DataFrame) -> pl.DataFrame:
    is_silent = pl.col("old") == pl.col("new")
    return calls.select(
        Hugo_Symbol="gene",
        NCBI_Build=pl.lit("GRCh38"),
        Chromosome="chr" + pl.col("chrom"),
        Start_Position="pos",
        End_Position="pos",
        Variant_Classification=pl.when("is_missense")
        .then(pl.lit("Missense_Mutation"))
        .when(is_silent)
        .then(pl.lit("Silent"))
        .when(pl.col("residue") == 1)
        .then(pl.lit("Translation_Start_Site"))
        .otherwise(pl.lit("Nonsense_Mutation")),
        Reference_Allele="ref",
        Tumor_Seq_Allele2="alt",
        Tumor_Sample_Barcode="sample",
        HGVSp_Short=pl.format("p.{}{}{}", "old", "residue", pl.when(is_silent).then(pl.lit("=")).otherwise("new")),
        Transcript_ID=pl.col("gene") + "-201",
        t_depth="depth",
        t_alt_count="alt_reads",
        CONTEXT="context",
        FILTER=pl.when("is_artefact").then(pl.lit("oxog")).otherwise(pl.lit("PASS")),
    )
