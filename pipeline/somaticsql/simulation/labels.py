"""Invented labels, with the gene bias of real ones, and two invented predictors."""

import numpy as np
import polars as pl

N_PER_KIND = {"driver": 500, "in a driver gene": 350, "elsewhere": 1500}


def simulate_labels(snvs: pl.DataFrame, random: np.random.Generator) -> pl.DataFrame:
    changes = snvs.filter("is_missense").with_columns(
        protein_change=pl.format("{}{}{}", "old", "residue", "new"),
        kind=pl.when(pl.col("advantage") > 0)
        .then(pl.lit("driver"))
        .when(pl.col("role") != "SIM")
        .then(pl.lit("in a driver gene"))
        .otherwise(pl.lit("elsewhere")),
    )
    changes = changes.unique(["gene", "protein_change"], keep="first", maintain_order=True)
    parts = []
    for kind, size in N_PER_KIND.items():
        own = changes.filter(kind=kind)
        # Some genes are studied far more than others.
        attention = random.lognormal(0, 0.8, len(snvs))[own["gene_number"].to_numpy()]
        parts.append(own[random.choice(len(own), size, replace=False, p=attention / attention.sum())])
    return (
        pl.concat(parts)
        .with_columns(label=(pl.col("kind") == "driver").cast(pl.Int8))
        .sort("gene_number", "residue", "new")
    )


def simulate_predictors(labels: pl.DataFrame, random: np.random.Generator) -> pl.DataFrame:
    """One has learnt the gene and little else; the other knows a little about each variant."""

    def noise(spread: float) -> pl.Series:
        return pl.Series(random.normal(0, spread, len(labels)))

    return labels.select(
        "gene",
        "protein_change",
        GeneLearner=(pl.col("label").mean().over("gene") + 0.03 * pl.col("label") + noise(0.15)).round(3),
        VariantLearner=(pl.col("label") + noise(0.9)).round(3),
    )
