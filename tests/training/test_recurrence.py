import json

import numpy as np
import polars as pl
import pytest
from scipy.stats import false_discovery_control
from sklearn.metrics import f1_score, precision_score, roc_auc_score
from xgboost import XGBClassifier

import somaticsql
from support import Workspace, maf, shared, trainable_maf

QUICK = {"audit": {"resamples": 20}}
CV = "select model, auc from chosen_metrics where (cohort, split, balance) = (?, 'cv', 'none')"


def trained(project, **train):
    somaticsql.train(project.save(train=train, **QUICK).folder)
    return project


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    """Two cohorts under the paper's protocol, and an outside dataset that shares donor S1 and a variant."""
    project = Workspace(tmp_path_factory.mktemp("paper"))
    project.add("a.maf", trainable_maf(1), cancer_type="A").add("b.maf", trainable_maf(2, prefix="B"), cancer_type="B")
    project.add("tiny.maf", trainable_maf(3, 30, prefix="C"), cancer_type="C")
    project.add(
        "outside.maf",
        trainable_maf(4, 300, prefix="O").replace("O1\t", "S1\t"),
        cancer_type="A",
        dataset="other",
    )
    project.add("again.maf", trainable_maf(1, 100, prefix="R"), cancer_type="A", dataset="other")
    return trained(project, protocol="paper", features="context", thresholds={"B": 1})


def test_melanoma_beside_its_baselines(gdc):
    auc = dict(gdc.rows(CV, "SKCM"))
    assert auc["paper"] == pytest.approx(0.904, abs=0.025)
    assert auc["trinucleotide"] == pytest.approx(0.81, abs=0.03)
    assert auc["default"] > max(auc["paper"], auc["pentamer"])


def test_the_default_beats_the_paper_and_the_baselines(gdc):
    aucs = [dict(gdc.rows(CV, cohort)) for cohort in ("COAD", "BLCA", "LUAD")]
    assert np.mean([auc["default"] - auc["paper"] for auc in aucs]) > 0.07
    assert all(auc["default"] > max(auc.values()) - 0.01 for auc in aucs)


def test_braf_and_nras_lead_melanoma(gdc):
    top = "select gene, protein_change from variant_excess where cohort = 'SKCM' order by log10_p limit 4"
    assert gdc.rows(top) == [("BRAF", "V600E"), ("NRAS", "Q61R"), ("BRAF", "V600K"), ("NRAS", "Q61K")]
    p, q = zip(*gdc.rows("select p_value, q_value from variant_excess where cohort = 'GBM'"), strict=True)
    assert q == pytest.approx(false_discovery_control([*p, *[1] * 29_297])[: len(p)])


@pytest.mark.parametrize(("name", "threshold", "expected"), [("SKCM", 4, 0.880), ("UCEC", 3, 0.827)])
def test_the_authors_matrices(project, name, threshold, expected):
    project.add(shared(f"features/TCGA_{name}_test.txt.gz"), cancer_type=name)
    trained(project, protocol="paper", thresholds={name: threshold})
    assert dict(project.rows(CV, name))["paper"] == pytest.approx(expected, abs=0.06)


def test_shuffled_labels_give_chance(project):
    """Donor counts are dealt out at random among real variants, beside the real silent calls."""
    real = pl.read_csv(shared("tcga_gdc/BLCA.maf.gz"), separator="\t", infer_schema=False, quote_char=None)
    real = real.unique(["Chromosome", "Start_Position"], keep="first", maintain_order=True)
    again = real.filter(Variant_Classification="Missense_Mutation").sample(1500, seed=1)
    project.add(
        "x.maf",
        pl.concat([real, again.with_columns(Tumor_Sample_Barcode=pl.lit("second"))]).write_csv(separator="\t"),
    )
    auc = dict(trained(project, compare=True).rows(CV, "UNKNOWN"))
    assert [auc["default"], auc["paper"]] == pytest.approx([0.5, 0.5], abs=0.035)  # three standard errors


def test_the_paper_protocol_equals_the_plain_recipe(paper):
    own = """select variant_id, fold, is_recurrent, score from model_predictions
        where (dataset, cohort, model) = ('main', 'B', 'paper')"""
    rows = somaticsql.export(paper.folder, sql=own, features="context").sort("variant_id")
    features, labels, folds = rows[:, 8:].to_numpy(), rows["is_recurrent"].to_numpy(), rows["fold"].to_numpy()
    assert labels.mean() == 0.5
    for fold in (1, 11):
        training = ~np.isin(folds, [fold, 11])
        plain = XGBClassifier(random_state=42).fit(features[training], labels[training])
        assert rows["score"].to_numpy()[folds == fold] == pytest.approx(
            plain.predict_proba(features[folds == fold])[:, 1], abs=1e-6
        )

    cv = rows.filter(pl.col("fold") < 11)
    by_fold = [f1_score(part["is_recurrent"], part["score"] >= 0.5) for part in cv.partition_by("fold")]
    found = """select auc, precision, f1_sd from model_metrics
        where (cohort, model, split, balance) = ('B', 'paper', 'cv', 'none')"""
    expected = (
        roc_auc_score(cv["is_recurrent"], cv["score"]),
        precision_score(cv["is_recurrent"], cv["score"] >= 0.5),
        np.std(by_fold, ddof=1),
    )
    assert paper.rows(found)[0] == pytest.approx(expected)


def test_thresholds_are_tried_and_small_cohorts_listed(paper):
    tried = "select threshold from training_runs where dataset = 'main' and cohort = ? order by 1"
    assert (paper.values(tried, "A"), paper.values(tried, "B"), paper.values(tried, "PANCAN")) == (
        [*range(1, 10)],
        [1],
        [2],
    )
    assert "fewer than 100" in paper.value("select reason from training_runs where (cohort, threshold) = ('C', 1)")
    assert paper.values("select count(*) from internal.chromosome_folds group by fold") == [2] * 11


def test_a_baseline_is_worth_nothing_within_its_own_stratum(paper):
    within = """select avg(auc) from model_metrics
        where (dataset, model, split, balance) = ('main', 'trinucleotide', 'cv', ?)"""
    assert paper.value(within, "none") > 0.6
    assert paper.value(within, "trinucleotide") < 0.55


def test_an_outside_test_leaves_out_shared_donors_and_learnt_variants(paper):
    outside = "select variant_id from model_predictions where (dataset, split, model) = ('main', 'other', 'paper')"
    tested = set(paper.values(outside))
    assert len(tested) > 40
    assert not tested & set(
        paper.values("select variant_id from model_predictions where dataset = 'main' and split != 'other'")
    )
    only_shared = "select variant_id from calls where dataset = 'other' group by 1 having bool_and(donor_id = 'S1')"
    assert not tested & set(paper.values(only_shared))


def test_each_model_on_every_cohort(paper):
    diagonal = "select auc from transfer_metrics where (dataset, trained_on, tested_on) = ('main', 'B', 'B')"
    assert paper.value(diagonal) == pytest.approx(dict(paper.rows(CV, "B"))["paper"])
    assert paper.value("select count(*) from transfer_metrics where dataset = 'main'") == 9


@pytest.mark.parametrize(
    "options", [{"search": True}, {"protocol": "paper", "select_features": True, "features": "context"}]
)
def test_a_held_out_folds_labels_never_reach_its_model(project, options):
    """Second donors are given to variants of the test fold: no cross-validated score may move."""
    calls = trainable_maf(5, 500)
    scores = "select model, variant_id, score from model_predictions where split = 'cv' order by all"
    before = trained(project.add("a.maf", calls, cancer_type="A"), thresholds={"A": 1}, **options).rows(scores)
    held_out = project.values("select chrom from internal.chromosome_folds where split = 'test'")
    more = [line.split("\t", 1)[1] for line in calls.splitlines()[1:] if line.split("\t")[1] in held_out]
    project.write("a.maf", calls + "".join(f"S0\t{line}\n" for line in more))
    assert trained(project, thresholds={"A": 1}, **options).rows(scores) == before
    assert bool(project.rows("from internal.feature_selection")) == ("select_features" in options)


def test_results_do_not_depend_on_the_number_of_cores(tmp_path, monkeypatch):
    found = []
    for n_cores in (1, 4):
        monkeypatch.setattr("os.sched_getaffinity", lambda _, n=n_cores: set(range(n)), raising=False)
        project = Workspace(tmp_path / str(n_cores)).add("a.maf", trainable_maf(6, 400))
        found.append(trained(project).rows("from model_metrics order by all") + project.rows("from saved_models"))
    assert found[0] == found[1] != []


def test_a_saved_model_is_xgboosts_own_file_and_a_record(demo):
    file = demo.value("select file from saved_models where (cohort, model) = ('SKIN', 'default')")
    record = json.loads((demo.folder / "models" / file).read_text())
    assert (record["build"], record["is_simulated"], record["format_version"]) == ("GRCh38", True, 1)
    assert record["checksums"]["data/SKIN.maf"] == demo.value("select sha256 from internal.files where source = 'SKIN'")
    booster = XGBClassifier()
    booster.load_model(demo.folder / "models" / record["booster_file"])
    assert booster.n_features_in_ == len(record["features"])


def test_a_project_too_small_to_train_says_why(project):
    result = project.add("x.maf", maf(("a",))).save().cli("run")
    assert (result.exit_code, "no cohort has enough" in result.stdout) == (0, True)
