import math

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import average_precision_score, roc_auc_score

import somaticsql
from somaticsql.auditing.resampling import draw_groups, resampled_metrics
from support import Workspace, maf, shared, tsv

# Variants, drivers, genes, Dummy's AUC and AUPRC, log-odds AUC, and the entropy ratios by status and by gene.
BENCHMARKS = {
    "EXPDRV+ALL": (72_781, 2_369, 12_667, 98.24, 48.90, 99.62, 0.321, 0.190),
    "EXPDRV+NEUT": (42_045, 2_369, 11_734, 98.67, 69.17, 99.70, 0.232, 0.144),
    "EXPDRV+DEL": (33_105, 2_369, 3_426, 97.69, 62.52, 99.75, 0.294, 0.125),
    "DRGN": (4_694, 2_218, 163, 50.00, 47.25, 88.54, 1.000, 0.612),
}
CGI = ["gene", "gdna", "protein", "context"]
HUMSAVAR = """\
Main        Swiss-Prot             AA             Variant
gene name   AC         FTId        change         category dbSNP          Disease name
_________   __________ ___________ ______________ ________ ______________ _____________________
A           P00001     VAR_000001  p.Ala2Cys      Polymorphism  rs1       -
A           P00001     VAR_000002  p.Ala3Cys      LP/P     -              Some syndrome (SS) [MIM:1]
A           P00001     VAR_000003  p.Ala4Cys      Disease  -              Colorectal CANCER 1
A           P00001     VAR_000003  p.Ala4Cys      LP/P     -              Some syndrome
A           P00001     VAR_000004  p.Ala5Cys      US       -              -
A           P00001     VAR_000005  p.Ala6Cys      LB/B     -              -
B           P00002     VAR_000006  p.Ala2Cys      LB/B     -              -

Copyrighted by the UniProt Consortium
"""


def published(folder, **settings):
    project = Workspace(folder).add(shared("labels/catalog_of_validated_oncogenic_mutations.tsv"))
    project.add(shared("labels/humsavar.txt.gz")).build(**settings)
    somaticsql.audit(folder=folder)
    return project


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    proteins = {"proteins": shared("reference/swissprot_human.fasta.gz")}
    return published(tmp_path_factory.mktemp("labels"), resources=proteins, audit={"resamples": 50})


@pytest.fixture
def labelled(project):
    cgi = tsv(
        CGI,
        ["A", "chr1:g.10A>T", "p.A1C", "somatic"],
        ["A", ".", "p.A6C", "germline"],
        ["A", ".", "p.A7*", "x"],
    )
    return project.add("cgi.tsv", cgi).add("humsavar.txt", HUMSAVAR)


def metric(project, name, benchmark, predictor, balance="none"):
    sql = f"select {name} from predictor_metrics where (benchmark, predictor, balance) = (?, ?, ?)"
    return project.value(sql, benchmark, predictor, balance)


@pytest.mark.parametrize("name", BENCHMARKS)
def test_the_four_benchmarks(real, name):
    columns = "n_variants, n_drivers, n_genes, entropy_ratio_given_status, entropy_ratio_given_gene"
    [(*sizes, status, gene)] = real.rows(f"select {columns} from benchmark_summary where benchmark = ?", name)
    wanted = [("auc", "dummy"), ("auprc", "dummy"), ("auc", "dummy_log_odds")]
    figures = [round(100 * metric(real, figure, name, predictor), 2) for figure, predictor in wanted]
    assert (*sizes, *figures, round(status, 3), round(gene, 3)) == BENCHMARKS[name]
    assert metric(real, "auc", name, "dummy_log_odds", "gene") == 0.5


def test_somatic_drivers_alone(tmp_path):
    project = published(tmp_path, audit={"somatic_only": True, "resamples": 20})
    sizes = "select n_variants, n_drivers, n_genes from benchmark_summary where benchmark = 'DRGN'"
    assert project.rows(sizes) == [(4_483, 2_014, 160)]
    assert [round(100 * metric(project, "auprc", name, "dummy"), 2) for name in BENCHMARKS] == [
        46.70,
        67.43,
        60.30,
        44.93,
    ]


def test_rank_sums_and_cohens_d_equal_scipy(real):
    one, other = (
        real.values("select entropy_bits from gene_entropy where benchmark = ?", name)
        for name in ("EXPDRV+DEL", "DRGN")
    )
    [found] = real.rows(
        "select z_score, p_value, cohens_d from benchmark_contrasts "
        "where (benchmark, contrast) = ('EXPDRV+DEL', 'entropy')"
    )
    cohens_d = stats.ttest_ind(one, other).statistic * math.sqrt(1 / len(one) + 1 / len(other))
    assert found == pytest.approx((*stats.ranksums(np.round(one, 12), np.round(other, 12)), cohens_d), rel=1e-6, abs=0)


def test_similar_proteins_share_a_fold(real):
    clusters = dict(real.rows("select gene, cluster from internal.gene_folds where benchmark = 'DRGN'"))
    assert clusters["KRAS"] == clusters["NRAS"] != clusters["TP53"]
    assert clusters["EGFR"] == clusters["KIT"] == clusters["BRAF"] != clusters["PTEN"]
    spread = "select count(distinct cluster_fold) from internal.gene_folds group by benchmark, cluster"
    assert set(real.values(spread)) == {1}


def test_nine_real_predictors_with_no_project():
    metrics = somaticsql.audit(sorted(shared("aigct").iterdir()))
    assert metrics["predictor"].n_unique() == 9 + 2
    for name, expected in {"AlphaMissense": [80.0, 70.2, 61.0], "REVEL": [78.0, 82.1, 65.1]}.items():
        plain, balanced = metrics.filter(predictor=name).sort("balance", descending=True).to_dicts()
        assert [round(100 * x, 1) for x in (plain["auc"], plain["mixed_gene_auc"], balanced["auc"])] == expected
        assert "Too few genes" in balanced["note"]


def test_published_score_files(project):
    rows = [
        ["OR4F5", 1, 69094, "G", "T", "V23L", 1],
        ["EPHA2", 1, 16132086, "C", "T", "R768H", 0],
        ["ASNS", "", "", "", "", "M1A", 1],
        ["ASNS", "", "", "", "", "W2A", 0],
    ]
    project.add("own.tsv", tsv(["gene", "chrom", "pos", "ref", "alt", "protein_change", "label"], *rows))
    project.add(shared("scores") / "Alpha*", name="own files").add(shared("scores") / "dbNSFP*", name="dbNSFP")
    project.add(shared("scores/CHASMplus_output.tsv")).add(shared("labels/humsavar.txt.gz")).build()
    scores = dict(project.rows("select (predictor, label_id), score from internal.label_scores"))
    assert scores["AlphaMissense (own files)", "1:69094:G:T"] == 0.2937
    assert scores["AlphaMissense (own files)", "ASNS M1A"] == 0.8656
    assert scores["CHASMplus", "1:16132086:C:T"] == 0.47
    assert project.rows("select label_id, found from residue_mismatches where gene = 'ASNS'") == [("ASNS W2A", "C")]
    turned = project.values("select predictor from internal.predictors where is_lower_worse order by 1")
    assert turned == ["ESM1b", "FATHMM", "LRT", "PROVEAN", "SIFT", "SIFT4G"]


def test_several_values_in_a_cell(labelled):
    header = [
        "#chr",
        "pos(1-based)",
        "ref",
        "alt",
        "aaref",
        "aaalt",
        "aapos",
        "genename",
        "SIFT_score",
        "REVEL_score",
    ]
    rows = [
        [2, 5, "G", "T", "A", "C", "9;2", "A;A", "0.5;.;0.1", "0.2;0.7"],
        [2, 9, "G", "T", "A", "C", 50, "A", 1, 1],
    ]
    labelled.add("dbnsfp.tsv", tsv(header, *rows)).build()
    assert labelled.rows("select predictor, label_id, score from internal.label_scores order by 1") == [
        ("REVEL", "A A2C", 0.7),
        ("SIFT", "A A2C", -0.1),
    ]
    assert labelled.rows("select n_loaded, n_filtered from load_summary where format = 'dbnsfp'") == [(1, 1)]


def test_each_label_left_out_has_its_reason(labelled):
    labelled.build()
    assert labelled.rows("select protein_change, reason from excluded_labels group by all order by 1") == [
        ("A4C", "linked to a cancer"),
        ("A5C", "of uncertain significance"),
        ("A6C", "both driver and passenger"),
        ("A7*", "not missense"),
    ]
    assert labelled.rows(
        "select gene, n_drivers, n_passengers from driver_gene_intersection where benchmark = 'DRGN'"
    ) == [("A", 1, 2)]
    bits = labelled.value("select entropy_bits from gene_entropy where benchmark = 'DRGN'")
    assert bits == pytest.approx(stats.entropy([1, 2], base=2))
    labelled.build(audit={"cancer_diseases": ["syndrome"]})
    assert labelled.values("select protein_change from del_variants") == []


def test_benchmarks_from_cohorts_and_from_sql(labelled):
    calls = [(name, 1, 50, "A", "T", "A", "Missense_Mutation", "p.A20C") for name in "abc"]
    labelled.add("x.maf", maf(*calls, ("a", 1, 90, "A", "T", "A", "Missense_Mutation", "p.A30C")))
    labelled.write(
        "sql/benchmarks/mine.sql",
        "select gene, protein_change, label_set = 'DEL' as is_driver from labels where reason is null",
    )
    labelled.build(benchmark=[{"positives": "REC", "negatives": "NONREC"}])
    changes = "select protein_change, is_driver from benchmark_variants where benchmark = ? order by 1"
    assert labelled.rows(changes, "REC+NONREC") == [("A20C", True), ("A30C", False)]
    assert labelled.rows(changes, "mine") == [("A1C", False), ("A2C", False), ("A2C", False), ("A3C", True)]


def test_a_frame_equals_upsampling_with_scikit_learn(tmp_path):
    random = np.random.default_rng(0)
    frame = pl.DataFrame({"gene": random.choice(list("ABCD"), 200), "label": random.random(200) < 0.3})
    frame = frame.with_columns(mine=pl.col("label") + random.normal(size=200), low=pl.Series(random.normal(size=200)))
    frame = frame.with_columns(pl.when(pl.int_range(200) % 7 > 0).then("mine"))
    metrics = somaticsql.audit(frame, lower_is_worse=["low"], compare=("low", "mine"), output=tmp_path / "r.html")
    scored = frame.drop_nulls().with_columns(n=pl.len().over("gene", "label"))
    weights = scored.select(pl.col("n").max().over("gene") / pl.col("n"))["n"]
    found = metrics.row(by_predicate=(pl.col("predictor") == "mine") & (pl.col("balance") == "gene"), named=True)
    assert found["auc"] == pytest.approx(roc_auc_score(scored["label"], scored["mine"], sample_weight=weights))
    assert found["within_gene_auc"] == pytest.approx(
        np.mean([roc_auc_score(g["label"], g["mine"]) for g in scored.partition_by("gene")])
    )
    assert found["coverage"] == len(scored) / 200
    assert found["auc_low"] < found["auc"] < found["auc_high"]
    assert metrics.filter(predictor="low", balance="none")["auc"][0] == pytest.approx(
        roc_auc_score(frame["label"], -frame["low"])
    )


def test_predictors_are_found_whatever_their_names_and_gaps(labelled):
    labelled.add(
        "s.csv", "gene,protein_change,AF2_score,ESM_fold,REVEL,gnomAD_AF\nA,A1C,1,0.5,-,0.1\nA,A2C,0,0.2,0.3,0.1\n"
    )
    assert labelled.build().values("select predictor from internal.predictors order by 1") == [
        "AF2",
        "ESM_fold",
        "REVEL",
    ]


def test_a_score_that_is_no_number_is_refused(labelled):
    labelled.add("s.csv", "gene,protein_change,predictor,score\nA,A1C,x,high\n", format="scores")
    assert "line 2: the score 'high' is not a number" in labelled.refusal()


def test_one_odd_cell_does_not_hide_its_predictor(labelled):
    labelled.add("s.csv", "gene,protein_change,x,y\nA,A1C,0.1,0.5\nA,A2C,0.2,\N{MINUS SIGN}0.5\nA,A3C,0.3,#DIV/0!\n")
    assert "line 4: the score '#DIV/0!' is not a number" in labelled.refusal()


scored_rows = st.lists(
    st.tuples(st.booleans(), st.integers(0, 5), st.floats(0.1, 9), st.integers(0, 3)), min_size=2, max_size=30
).filter(lambda rows: len({row[0] for row in rows}) == 2)


@settings(max_examples=30)
@given(scored_rows)
def test_sql_metrics_equal_scikit_learn(empty, rows):
    labels, scores, weights, _ = map(list, zip(*rows, strict=True))
    sql = """with own as (select 1 as key, unnest(?) as label, unnest(?) as score, unnest(?) as weight)
        select auc, auprc from ranking_metrics('own')"""
    expected = [measure(labels, scores, sample_weight=weights) for measure in (roc_auc_score, average_precision_score)]
    assert empty.rows(sql, labels, scores, weights)[0] == pytest.approx(expected)


@settings(max_examples=30)
@given(scored_rows)
def test_resampled_metrics_equal_scikit_learn(rows):
    labels, scores, weights, genes = map(np.array, zip(*rows, strict=True))
    draws = draw_groups(4, 5, seed=1)
    for auc, auprc, counts in zip(
        *resampled_metrics(labels, scores * 1.0, weights, genes, draws), draws.T, strict=True
    ):
        rows = np.repeat(np.arange(len(labels)), counts[genes].astype(int))
        if len(set(labels[rows])) < 2:
            assert np.isnan(auc)
        else:
            drawn = {"y_true": labels[rows], "y_score": scores[rows], "sample_weight": weights[rows]}
            assert (auc, auprc) == pytest.approx((roc_auc_score(**drawn), average_precision_score(**drawn)))
