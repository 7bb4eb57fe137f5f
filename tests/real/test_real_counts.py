"""Counts on real files, against figures worked out apart from the product."""

import shutil
import subprocess

import pytest

from support import Workspace, shared

BY_DONORS = """
    select count_if(n_donors = 1), count_if(n_donors > 1), count_if(n_donors > 2), count_if(n_donors > 4)
    from cohort_variants where {} = ?
"""
GDC = {
    "SKCM": (331_026, 466, 160_785, 11_551, 2_309, 281),
    "COAD": (252_664, 427, 114_930, 2_411, 194, 32),
    "LUAD": (194_729, 557, 108_166, 644, 38, 15),
    "BLCA": (117_053, 407, 69_147, 650, 75, 22),
    "BRCA": (89_568, 968, 51_510, 258, 45, 20),
    "GBM": (55_177, 371, 29_297, 216, 34, 12),
    "LIHC": (45_440, 368, 25_666, 58, 21, 7),
    "KIRC": (22_316, 330, 11_942, 18, 2, 0),
    "PANCAN": (1_107_973, 3_894, 551_427, 24_722, 3_949, 501),
}
GRCH37 = {
    "mc3_BLCA": (155_232, 411, 80_659, 779, 89, 25),
    "mc3_HNSC": (113_663, 507, 57_727, 258, 48, 22),
    "mc3_LAML": (8_313, 140, 3_721, 59, 21, 1),
    "mc3_OV": (53_384, 411, 26_086, 89, 31, 10),
    "firehose_UCEC": (173_243, 248, 99_284, 2_491, 262, 25),
    "oncotator_UCS": (11_339, 57, 5_999, 44, 17, 2),
    "skcm_ucla_2016": (25_393, 38, 21_094, 256, 14, 1),
    "brca_sanger": (7_239, 100, 4_261, 10, 4, 1),
}


@pytest.fixture(scope="module")
def grch37(tmp_path_factory):
    """Every variant file on GRCh37, each as a dataset of its own."""
    project = Workspace(tmp_path_factory.mktemp("grch37"))
    for folder in ("tcga_grch37", "cbioportal", "icgc", "vcf"):
        for path in sorted(shared(folder).iterdir()):
            if not path.name.startswith(("syn3", "aggregated_tmp")):
                name = path.name.split(".maf")[0].split(".vcf")[0].split(".open")[0]
                unstated = {"build": "GRCh37"} if name.startswith(("mc3", "vcf2maf")) else {}
                project.add(path, name=name, dataset=name, cancer_type="ANY", **unstated)
    return project.build()


@pytest.mark.parametrize("cohort", GDC)
def test_gdc_cohorts(gdc, cohort):
    n_lines = gdc.value(
        "select sum(n_loaded) from load_summary where format = 'maf' and ? in (source, 'PANCAN')", cohort
    )
    n_donors = gdc.value("select n_profiled from cohorts where cohort = ?", cohort)
    assert (n_lines, n_donors, *gdc.rows(BY_DONORS.format("cohort"), cohort)[0]) == GDC[cohort]


def test_the_threshold_rule_gives_the_papers_thresholds(gdc):
    thresholds = dict(gdc.rows("select cohort, threshold from cohorts"))
    assert [thresholds[name] for name in ("SKCM", "COAD", "PANCAN", "KIRC")] == [4, 1, 2, 1]


def test_braf_v600e_and_its_split_neighbour(gdc):
    counts = "select cancer_type, n_donors from donor_counts where variant_id = '7:140753336:A:T'"
    assert dict(gdc.rows(counts)) == {"SKCM": 200, "COAD": 50, "LUAD": 8, "GBM": 4, "BLCA": 1}
    beside = """select count(distinct donor_id) from calls where variant_id = '7:140753336:A:T' and is_adjacent
        and sample_id in (select sample_id from calls where variant_id = '7:140753337:C:T' and cancer_type = 'SKCM')"""
    assert gdc.value(beside) == 33


def test_gene_counts_equal_maftools(gdc):
    top = "select gene, n_donors, n_profiled from gene_donor_counts where cancer_type = 'SKCM' order by 2 desc limit 5"
    expected = [("TTN", 336), ("MUC16", 310), ("BRAF", 234), ("DNAH5", 230), ("PCLO", 208)]
    assert gdc.rows(top) == [(*row, 466) for row in expected]


@pytest.mark.parametrize("name", GRCH37)
def test_other_mafs(grch37, name):
    n_lines = grch37.value("select n_lines from load_summary where source = ?", name)
    n_donors = grch37.value("select count(*) from donors where dataset = ?", name)
    counts = grch37.rows(BY_DONORS.format("cohort = 'ANY' and dataset"), name)[0]
    assert (n_lines, n_donors, *counts) == GRCH37[name]


def test_denominators(grch37):
    assert grch37.value("select count(distinct donor_id) from calls where dataset = 'lung_msk_2017'") == 838
    assert grch37.value("select count(*) from donors where dataset = 'lung_msk_2017'") == 860
    tp53 = "select n_donors, n_profiled from gene_donor_counts where dataset = 'mc3_OV' and gene = 'TP53'"
    assert grch37.rows(tp53) == [(372, 411)]


@pytest.mark.parametrize(
    ("name", "n_records", "n_passing", "tumour"),
    [
        ("A25.mutect2", 1853, 0, "A25"),
        ("A25.mutect2.vep", 1428, 421, "A25"),
        ("A25.strelka2", 7975, 486, "A25"),
        ("vcf2maf_varscan", 500, 31, "vcf2maf_varscan"),
    ],
)
def test_vcfs(grch37, name, n_records, n_passing, tumour):
    calls = "select count(distinct line), count(distinct line) filter (is_pass), list(distinct sample_id) from calls"
    assert grch37.rows(f"{calls} where dataset = ?", name) == [(n_records, n_passing, [tumour])]


@pytest.mark.skipif(not shutil.which("bcftools"), reason="bcftools is not installed")
@pytest.mark.parametrize("name", ["A25.mutect2", "A25.mutect2.vep", "A25.strelka2"])
def test_vcf_alleles_agree_with_bcftools(grch37, name):
    command = ["bcftools", "norm", "--force", "-m-", shared(f"vcf/{name}.vcf.gz")]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    records = [line.split("\t") for line in lines if not line.startswith("#")]
    assert grch37.value("select count(*) from calls where dataset = ?", name) == len(records)
    snvs = {":".join(cells[:2] + cells[3:5]) for cells in records if len(cells[3] + cells[4]) == 2}
    assert snvs <= set(grch37.values("select variant_id from calls where dataset = ?", name))


def test_icgc_counts_each_project_for_its_own_cancer_type(grch37):
    counts = "select cancer_type, n_donors from donor_counts where dataset = 'aggregated_head500' and variant_id = ?"
    assert dict(grch37.rows(counts, "1:100014175:G:C")) == {"BRCA": 2}
    assert dict(grch37.rows(counts, "1:10001247:G:T")) == {"PBCA": 8, "MALY": 2, "LIRI": 1}


def test_icgc_transcripts_are_not_donors(grch37):
    name = "simple_somatic_mutation"
    assert grch37.rows("select n_lines, n_loaded from load_summary where source = ?", name) == [(3721, 282)]
    counts = "select count(*), max(n_donors), min(cancer_type) from donor_counts where dataset = ?"
    assert grch37.rows(counts, name) == [(282, 1, "BLCA")]


def test_the_other_files_on_grch38(project):
    for name in ("gdc_aliquot", "vcf/syn3.mutect2.snpeff.vcf.gz", "icgc/aggregated_tmp.vcf"):
        project.add(shared(name), dataset=name[:3], cancer_type="ANY")
    project.build()
    assert project.rows(BY_DONORS.format("cohort = 'ANY' and dataset"), "gdc") == [(493, 0, 0, 0)]
    calls = "select sample_id, count(*) from calls where is_pass group by all"
    assert dict(project.rows(calls)) == {"TCGA-RP-A694-06A-11D-A30X-08": 854, "syn3_tumor": 1362}
    change = "select gene, protein_change from variants where variant_id = '3:169860693:G:C'"
    assert project.rows(change) == [("LRRC31", "L119V")]
