import importlib.util
import random

import numpy as np
import polars as pl
import pytest

import somaticsql
from somaticsql.drivers.protein_model import OVERLAP, WINDOW, ProteinModel, window_starts
from somaticsql.drivers.residues import residue_features
from support import Workspace, maf, shared, tsv

BALANCED = (
    "select predictor, auc from predictor_metrics where benchmark = ? and balance = 'gene' and predictor like 's%'"
)
SMALLEST_MODEL = "facebook/esm2_t6_8M_UR50D"
needs_torch = pytest.mark.skipif(not importlib.util.find_spec("transformers"), reason="the esm extra is not installed")


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    """DRGN, the same labels shuffled within genes, and three cohorts."""
    project = Workspace(tmp_path_factory.mktemp("drivers"))
    project.add(shared("labels/catalog_of_validated_oncogenic_mutations.tsv")).add(shared("labels/humsavar.txt.gz"))
    for name in ("BRCA", "GBM", "LUAD"):
        project.add(shared(f"tcga_gdc/{name}.maf.gz"), cancer_type=name)
    project.build(resources={"proteins": shared("reference/swissprot_human.fasta.gz")}, audit={"resamples": 20})
    labels = somaticsql.query("from benchmark_variants where benchmark = 'DRGN' order by label_id", project.folder)
    shuffled = pl.concat(
        gene.select("gene", "protein_change", label=pl.col("is_driver").shuffle(seed))
        for seed, gene in enumerate(labels.partition_by("gene"))
    )
    somaticsql.train(project.add("shuffled.csv", shuffled.write_csv()).save().folder)
    return project


def test_real_labels_are_learnt_and_shuffled_ones_are_not(real):
    auc = dict(real.rows(BALANCED, "DRGN"))
    assert auc["somaticsql"] > auc["somaticsql_no_cohort"] > 0.55
    assert dict(real.rows(BALANCED, "shuffled")) == pytest.approx(dict.fromkeys(auc, 0.5), abs=0.04)


def test_isoforms_are_reconciled_or_counted(real):
    [(n_renumbered, n_unplaced)] = real.rows(
        "select n_renumbered, n_unplaced from internal.isoform_numbering where (benchmark, side) = ('DRGN', 'labels')"
    )
    assert n_renumbered > n_unplaced > 0
    assert real.value("select min(coverage) from predictor_metrics where benchmark = 'DRGN'") == 1
    braf = somaticsql.predict(folder=real.folder, gene="braf")
    assert len(braf) == 766 * 19
    # GDC numbers this residue 640.
    assert braf.filter(protein_change="V600E")["n_donors_at_residue"].item() == 8 + 4


def test_a_change_is_scored_alike_alone_and_among_others(real, project):
    """The GDC numbers these BRAF residues 40 higher than Swiss-Prot."""
    changes = real.values("""select distinct source_protein_change as change from variants
        where gene = 'BRAF' and consequence = 'missense_variant' order by change != 'V640E', change""")
    scores = [
        somaticsql.predict(
            project.write("c.csv", "gene,protein_change\n" + "".join(f"BRAF,{one}\n" for one in own)), real.folder
        )["driver_score"][0]
        for own in (changes, ["V640E"], ["V600E"])
    ]
    assert scores[0] == scores[1] == scores[2] > 0


def small_project(project, n_genes=12):
    """SIMULATED: proline is the driver in every gene, and the passengers have one donor each."""
    draw = random.Random(0)
    proteins = {f"G{n}": "M" + "".join(draw.choices("ACDEFGHIKL", k=59)) for n in range(n_genes)}
    project.write("p.fa", "".join(f">{gene}\n{sequence}\n" for gene, sequence in proteins.items()))
    labels = [
        (gene, f"{sequence[at - 1]}{at}{'PS'[at % 2]}", 1 - at % 2)
        for gene, sequence in proteins.items()
        for at in range(2, 22)
    ]
    project.settings |= {"resources": {"proteins": "p.fa"}, "audit": {"resamples": 20}}
    calls = [
        (f"d{donor}", 1, 10 * n + 1, "A", "T", gene, "Missense_Mutation", change)
        for n, (gene, change, label) in enumerate(labels)
        for donor in range(1 + 2 * label)
    ]
    return project.add("own.tsv", tsv(["gene", "protein_change", "label"], *labels)).add("x.maf", maf(*calls)), labels


def test_labels_from_donor_counts_get_only_the_model_without_them(project):
    project, _ = small_project(project)
    project.write("sql/counted.sql", "select gene, protein_change, n_donors from variant_donors")
    project.write("sql/benchmarks/mine.sql", "select gene, protein_change, n_donors > 1 as is_driver from counted")
    project.write("sql/benchmarks/copied.sql", "select gene, protein_change, is_driver from labels -- not from calls")
    somaticsql.train(project.save(benchmark=[{"positives": "REC", "negatives": "NONREC"}]).folder)
    for name in ("own", "copied"):
        assert dict(project.rows(BALANCED, name)) == {"somaticsql": 1, "somaticsql_no_cohort": 1}
    for name in ("REC+NONREC", "mine"):
        assert list(dict(project.rows(BALANCED, name))) == ["somaticsql_no_cohort"]


def test_residue_features_count_each_donor_once(project):
    project, labels = small_project(project)
    gene, change, _ = labels[0]
    again = maf(*[(donor, 1, 1, "A", "T", gene, "Missense_Mutation", change) for donor in ("d0", "new")])
    project.add("again.maf", again, dataset="other").add("domains.csv", f"gene,domain,start,end\n{gene},SH9,1,4\n")
    project.add("scores.csv", f"gene,protein_change,Mine\n{gene},{change},0.75\n").build()
    with somaticsql.connect(project.folder) as db:
        targets = pl.DataFrame(
            {"number": 1, "gene": gene, "protein_change": change, "variant_id": "", "is_label": False}
        )
        found = residue_features(db, targets, None, None, ["Mine"]).columns
    names = ["donors_with_change", "domain_length", "domain_position", "score_Mine"]
    assert [found[name][0] for name in names] == [4, 4, 0.375, 0.75]


@pytest.mark.parametrize("length", [1, WINDOW, WINDOW + 1, 5000])
def test_windows_cover_a_protein(length):
    starts = window_starts(length)
    assert (starts[0], starts[-1]) == (0, max(length - WINDOW, 0))
    assert all(np.diff(starts) <= WINDOW - OVERLAP)


@needs_torch
def test_the_protein_model_knows_ubiquitin_and_reads_long_proteins(tmp_path, monkeypatch):
    monkeypatch.setenv("SOMATICSQL_CACHE", str(tmp_path))
    ubiquitin = "MQIFVKTLTGKTITLEVEPSDTIENVKAKIQDKEGIPPDQQRLIFAGKQLEDGRTLSDYNIQKESTLHLVLRLRGG" * 15
    log_probabilities, embedding = ProteinModel(SMALLEST_MODEL).read(ubiquitin)
    likeliest = np.array(list("ACDEFGHIKLMNPQRSTVWY"))[log_probabilities.argmax(axis=1)]
    assert (likeliest == np.array(list(ubiquitin))).mean() > 0.9
    assert embedding.shape == (len(ubiquitin), 320)
    monkeypatch.delattr(ProteinModel, "_loaded")
    assert (ProteinModel(SMALLEST_MODEL).read(ubiquitin)[1] == embedding).all()


@needs_torch
def test_training_and_predicting_with_a_protein_model(project, monkeypatch):
    monkeypatch.setenv("SOMATICSQL_CACHE", str(project.folder / "cache"))
    project, _ = small_project(project)
    somaticsql.train(project.save(train={"protein_model": SMALLEST_MODEL}).folder)
    assert dict(project.rows(BALANCED, "own"))["somaticsql_no_cohort"] > 0.9
    scores = (
        somaticsql.predict(folder=project.folder, gene="G1")
        .group_by(pl.col("protein_change").str.tail(1))
        .agg(pl.mean("driver_score_no_cohort"))
    )
    assert dict(scores.rows())["P"] > dict(scores.rows())["S"]
