"""A small invented genome: 23 chromosomes of two-exon genes, on both strands."""

from dataclasses import dataclass
from itertools import product

import numpy as np
import polars as pl

from somaticsql.features.sites import BASES, Values

CHROMOSOMES = [*map(str, range(1, 23)), "X"]
GENES_PER_CHROMOSOME = 10
N_CODONS = 400
FIRST_EXON = 500  # not a multiple of three: a codon spans the intron
INTRON = 200
SPACER = 1100
LOCUS = SPACER + 3 * N_CODONS + INTRON
LENGTH = GENES_PER_CHROMOSOME * LOCUS + SPACER
# The standard genetic code, by codon in the order of BASES.
AMINO_ACIDS = np.array(list("KNKNTTTTRSRSIIMIQHQHPPPPRRRRLLLLEDEDAAAAGGGGVVVV*Y*YSSSS*CWCLFLF"))
CODONS = np.array(list(product(range(4), repeat=3)))
PLACE_VALUES = np.array([16, 4, 1])


@dataclass(frozen=True)
class SimulatedGenome:
    bases: Values  # codes, one row per chromosome
    genes: pl.DataFrame
    coding_places: Values  # 0-based, one row per gene, in the order of translation
    codons: Values  # one row per gene


def letters(codes: Values, alphabet: str = BASES) -> pl.Series:
    """One text per row of codes."""
    text = np.ascontiguousarray(np.frombuffer(alphabet.encode(), np.uint8)[codes.reshape(len(codes), -1)])
    return pl.Series(text.view(f"S{text.shape[1]}").ravel()).cast(pl.String)


def simulate_genome(random: np.random.Generator) -> SimulatedGenome:
    n_genes = len(CHROMOSOMES) * GENES_PER_CHROMOSOME
    chromosome, slot = np.divmod(np.arange(n_genes), GENES_PER_CHROMOSOME)
    is_reverse = random.random(n_genes) < 0.5
    has_cpg = ((CODONS[:, :2] == 1) & (CODONS[:, 1:] == 2)).any(axis=1)
    usage = np.where(AMINO_ACIDS == "*", 0, np.where(has_cpg, 0.4, 1))
    codons = random.choice(len(CODONS), (n_genes, N_CODONS), p=usage / usage.sum())
    codons[:, 0], codons[:, -1] = PLACE_VALUES @ [0, 3, 2], PLACE_VALUES @ [3, 0, 0]  # ATG, TAA

    along = np.arange(3 * N_CODONS)
    along += INTRON * (along >= FIRST_EXON)
    places = (slot * LOCUS + SPACER)[:, None] + np.where(is_reverse[:, None], along[-1] - along, along)
    coding = CODONS[codons].reshape(n_genes, -1)
    bases = random.choice(4, (len(CHROMOSOMES), LENGTH), p=[0.29, 0.21, 0.21, 0.29])
    bases[chromosome[:, None], places] = np.where(is_reverse[:, None], 3 - coding, coding)

    role = np.full(n_genes, "SIM")
    drivers = random.choice(n_genes, 40, replace=False)
    role[drivers[:20]], role[drivers[20:]] = "ONC", "TSG"
    genes = pl.DataFrame(
        {
            "chromosome": chromosome,
            "chrom": np.array(CHROMOSOMES)[chromosome],
            "is_reverse": is_reverse,
            "role": role,
        }
    ).with_columns(gene=pl.col("role") + pl.col("role").cum_count().over("role").cast(pl.String))
    return SimulatedGenome(bases, genes, places, codons)


def possible_snvs(genome: SimulatedGenome) -> pl.DataFrame:
    """Every coding SNV, with its context and its effect on the protein."""
    gene, offset, step = np.indices((len(genome.genes), 3 * (N_CODONS - 1), 3)).reshape(3, -1)
    codon = genome.codons[gene, offset // 3]
    old = CODONS[codon, offset % 3]
    new = (old + step + 1) % 4
    place = genome.coding_places[gene, offset]
    is_reverse = genome.genes["is_reverse"].to_numpy()[gene]
    context = genome.bases[genome.genes["chromosome"].to_numpy()[gene, None], place[:, None] + np.arange(-5, 6)]
    residues = pl.Series(AMINO_ACIDS)
    return genome.genes[gene].with_columns(
        gene_number=gene,
        pos=place + 1,
        ref=letters(context[:, 5]),
        alt=letters(np.where(is_reverse, 3 - new, new)),
        context=letters(context),
        residue=offset // 3 + 1,
        old=residues[codon],
        new=residues[codon + (new - old) * PLACE_VALUES[offset % 3]],
    )
