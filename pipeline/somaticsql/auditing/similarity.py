"""Cluster similar proteins, so that folds can keep them together."""

from duckdb import DuckDBPyConnection

from somaticsql.database.connection import insert
from somaticsql.folders import read_sql

# The twilight zone of sequence similarity, as Raimondi et al. suggest, over about a domain's length.
LEAST_IDENTITY = 0.25
LEAST_COLUMNS = 80
LEAST_SCORE = 120  # BLOSUM62 with gaps at 11 and 1: about 50 bits
X_DROP = 40


def cluster_proteins(db: DuckDBPyConnection) -> None:
    """Fill `protein_clusters`: SQL finds seeds, alignment confirms them, and linked genes join."""
    wanted = "select gene, md5(sequence) from gene_proteins semi join driver_gene_intersection using (gene)"
    digests = dict(db.execute(wanted).fetchall())
    if digests == dict(db.execute("select gene, digest from protein_clusters").fetchall()):
        return
    db.execute("delete from protein_clusters")
    from biotite.sequence import ProteinSequence, align
    from scipy.cluster.hierarchy import DisjointSet

    sequences = db.execute(
        """select gene, regexp_replace(sequence, '[^AC-IK-NP-TVWY]', 'X', 'g') from gene_proteins
        semi join driver_gene_intersection using (gene)"""
    ).fetchall()
    proteins = {gene: ProteinSequence(sequence) for gene, sequence in sequences}
    clusters, blosum62 = DisjointSet(proteins), align.SubstitutionMatrix.std_protein_matrix()
    for one, other, *seed in db.execute(read_sql("steps/protein_seeds")).fetchall():
        if not clusters.connected(one, other):
            [found] = align.align_local_gapped(proteins[one], proteins[other], blosum62, seed, X_DROP, (-12, -1))
            is_long = found.score >= LEAST_SCORE and len(found.trace) >= LEAST_COLUMNS
            if is_long and align.get_sequence_identity(found, "all") >= LEAST_IDENTITY:
                clusters.merge(one, other)
    insert(
        db,
        "protein_clusters",
        [{"gene": gene, "digest": digests[gene], "cluster": min(clusters.subset(gene))} for gene in proteins],
    )
