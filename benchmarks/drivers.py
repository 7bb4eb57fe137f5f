"""The driver model's gene-balanced AUC on DRGN, with every cohort in the shared data, over five fold seeds."""

import hashlib

import numpy as np
import polars as pl
from sklearn.metrics import roc_auc_score

import inputs
import somaticsql
from somaticsql.auditing.resampling import draw_groups, interval, resampled_metrics
from somaticsql.drivers import recipe
from somaticsql.drivers.fitting import LABELS
from somaticsql.drivers.residues import residue_features
from somaticsql.parallel import side_by_side
from somaticsql.project.settings import DEFAULT_PROTEIN_MODEL

DATA = inputs.SHARED / "data"
SEEDS = range(1, 6)


def all_cohorts():
    old = [
        {"path": path, "dataset": "tcga37", "build": "37", "cancer_type": inputs.cancer_type(path).split("_")[1]}
        for path in sorted(DATA.glob("tcga_grch37/*"))
    ]
    studies = [
        {"path": path, "dataset": inputs.cancer_type(path), "cancer_type": path.name.split("_")[0].upper()}
        for path in sorted(DATA.glob("cbioportal/*"))
    ]
    resources = f'{inputs.PROTEINS}chain = "{DATA}/reference/GRCh37_to_GRCh38.chain.gz"\n'
    folder = inputs.project(
        "drivers", *inputs.gdc_sources(), *old, *studies, *inputs.LABELS, more=resources, build="GRCh38"
    )
    somaticsql.build(folder)
    return folder


def is_set_aside(gene):
    """A fifth of the genes, fixed before any feature or setting was chosen."""
    return int.from_bytes(hashlib.md5(f"set aside {gene}".encode()).digest()[8:], "little") % 5 == 0


def scores(found, names, has_embedding, training, tested, seed):
    """The product's own fit, on any rows."""
    rows, features = found.rows, found.matrix(names)
    embeddings = found.embeddings[found.embedding_rows][:, : None if has_embedding else 0]
    labels, weights = rows["is_driver"].to_numpy(), rows["weight"].to_numpy()
    model = recipe.fit(recipe.Job(features[training], embeddings[training], labels[training], weights[training], seed))[
        "model"
    ]
    return model.margins(features[tested]) + model.embedding_margins(embeddings[tested])


def cross_validated(found, names, has_embedding, groups, seed):
    numbers = np.unique(groups, return_inverse=True)[1]
    folds = np.random.default_rng(seed).permutation(numbers.max() + 1)[numbers] % 10
    result = np.empty(len(folds))
    parts = side_by_side(
        lambda fold: scores(found, names, has_embedding, folds != fold, folds == fold, seed), range(10)
    )
    for fold, part in enumerate(parts):
        result[folds == fold] = part
    return result


def figure(rows, runs, is_kept):
    """The mean AUC of the runs on the kept rows, balanced among those, with an interval over genes."""
    own = rows.filter(is_kept).with_columns(n=pl.len().over("gene", "is_driver"))
    weights = (
        own.select((pl.max("n") / pl.col("n") * (pl.n_unique("is_driver") - 1)).over("gene")).to_series().to_numpy()
    )
    labels, genes = own["is_driver"].to_numpy(), np.unique(own["gene"], return_inverse=True)[1]
    draws = draw_groups(genes.max() + 1, 1000, 0)
    low, high = interval(
        np.mean([resampled_metrics(labels, run[is_kept], weights, genes, draws)[0] for run in runs], axis=0)
    )
    auc = np.mean([roc_auc_score(labels, run[is_kept], sample_weight=weights) for run in runs])
    return f"{auc:.3f} ({low:.2f}-{high:.2f})"


def driver_accuracy():
    with somaticsql.connect(all_cohorts()) as db:
        labels = db.sql(LABELS, params={"benchmark": "DRGN"}).pl()
        found = residue_features(db, labels, "DRGN", DEFAULT_PROTEIN_MODEL, [])
        clusters = dict(db.sql("select gene, cluster from internal.gene_folds where benchmark = 'DRGN'").fetchall())
        benign = db.sql("select label_id from labels where label_set = 'NEUT'").pl()["label_id"]
    rows = found.rows
    genes = rows["gene"].to_numpy()
    aside, everything = np.array([is_set_aside(gene) for gene in genes]), np.ones(len(rows), bool)
    not_deleterious = (rows["is_driver"] | rows["label_id"].is_in(benign.to_list())).to_numpy()
    esm = [name for name in found.columns if name.startswith("esm_")]
    cohort = [name for name in found.columns if name in found.from_cohorts]
    basic = [name for name in found.columns if name not in esm + cohort]
    models = {
        "Amino acids": ([name for name in basic if "within" not in name], False),
        "+ local sequence (`somaticsql_no_cohort`)": (basic, False),
        "+ ESM-2 likelihoods": (basic + esm, False),
        "+ ESM-2 embeddings (`somaticsql_no_cohort` with the extra)": (basic + esm, True),
        "Cohort features alone": (cohort, False),
        "+ amino acids and sequence (`somaticsql`)": (basic + cohort, False),
        "+ ESM-2 (`somaticsql` with the extra)": (basic + esm + cohort, True),
    }
    print(
        f"\n{len(set(genes[aside]))} genes set aside\n"
        "| Features | All genes | Set aside | Similar-protein folds | Benign negatives |"
    )
    for title, (names, has_embedding) in models.items():
        by_gene = [cross_validated(found, names, has_embedding, genes, seed) for seed in SEEDS]
        cells = [figure(rows, by_gene, everything), "", "", ""]
        if "somaticsql" in title:
            held_out = np.zeros(len(rows))
            held_out[aside] = scores(found, names, has_embedding, ~aside, aside, 1)
            by_cluster = [
                cross_validated(found, names, has_embedding, [clusters[gene] for gene in genes], seed) for seed in SEEDS
            ]
            cells[1:] = (
                figure(rows, [held_out], aside),
                figure(rows, by_cluster, everything),
                figure(rows, by_gene, not_deleterious),
            )
        print(f"| {title} | {' | '.join(cells)} |", flush=True)
