"""Cluster similar proteins, so that folds can keep them together."""

from Bio.Align import PairwiseAligner, substitution_matrices
from duckdb import DuckDBPyConnection
from scipy.cluster.hierarchy import DisjointSet

from somaticsql.database.connection import insert
from somaticsql.updating.work import Work

# The twilight zone of sequence similarity, as Raimondi et al. suggest, over about a domain's length.
LEAST_IDENTITY = 0.25
LEAST_COLUMNS = 80
LEAST_SCORE = 120  # BLOSUM62 with gaps at 11 and 1: about 50 bits
REACH = 200  # residues on each side of a seed


def cluster_proteins(db: DuckDBPyConnection, work: Work) -> None:
    """SQL finds seeds, alignment confirms them, and linked genes join."""
    proteins = dict(db.execute("select gene, sequence from internal.mixed_gene_proteins").fetchall())
    clusters, aligner = DisjointSet(proteins), PairwiseAligner(mode="local", open_gap_score=-12, extend_gap_score=-1)
    aligner.substitution_matrix = substitution_matrices.load("BLOSUM62")
    for one, other, *starts in db.execute("select * from internal.protein_seeds").fetchall():
        pair = [proteins[gene][max(at - REACH, 0) : at + REACH] for gene, at in zip((one, other), starts, strict=True)]
        if not clusters.connected(one, other) and aligner.score(*pair) >= LEAST_SCORE:
            found = aligner.align(*pair)[0]
            if found.length >= LEAST_COLUMNS and found.counts().identities >= LEAST_IDENTITY * found.length:
                clusters.merge(one, other)
    insert(
        db, "internal.protein_clusters", [{"gene": gene, "cluster": min(clusters.subset(gene))} for gene in proteins]
    )
