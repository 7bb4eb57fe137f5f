"""Small invented files that are easily misread. Each folder of cases/ goes through `init` and `build`."""

import shutil

import pytest

import somaticsql
from support import ROOT

COUNTED = "select pos from calls where is_counted order by all"
GENES = "select gene, n_donors, n_profiled from gene_donor_counts order by all"
VAFS = "select round(vaf::double, 3) from calls order by sample_id, pos"
RIGHT = {
    "population_af": {VAFS: [0.4, 0.4]},
    "vardict": {VAFS: [0.2, 0, 0.95, 0.3, 0.5], COUNTED: [100]},
    "vaf_keys": {VAFS: [0.25] * 4},
    "vaf_scale": {
        VAFS: [0.3, 0.4, None, 0.3, 0.45],
        "select file, line, value from unreadable_values": [("one.tsv", 4, "99")],
        "select n_unreadable from source_decisions order by source": [1, 0],
    },
    "status_words": {
        "select sample_id, pos from calls where is_counted order by all": [
            ("P1", 1000),
            ("P5", 1000),
            ("S1", 100),
            ("S1", 106),
        ]
    },
    "normal_carries_it": {COUNTED: [100]},
    "somatic_gt_00": {COUNTED: [101], VAFS: [0.1]},
    "muse_tiers": {COUNTED: [100, 200, 300]},
    "snv_and_indel_files": {"select n_mutations from donors": [2]},
    "case_id": {"select n_donors, n_profiled from donor_counts where variant_id = '1:1000:C:T'": [(1, 2)]},
    "gdc_sheet": {"select distinct cancer_type, n_donors, n_profiled from donor_counts": [("LIHC", 1, 1)]},
    "sarek_sheet": {"select sample_id, donor_id from samples": [("pt1_AX2", "pt1")]},
    "aliquot_files": {"select n_donors, n_profiled from donor_counts": [(3, 3)]},
    "copies": {
        "select n_donors, n_profiled from donor_counts": [(1, 1)],
        "select file from passed_over_files order by all": ["P1 (1).vcf", "P1.vcf~"],
    },
    "unsequenced": {GENES: [("GENA", 1, 2)]},
    "empty_mafs": {GENES: [("GENA", 1, 3)]},
    "genie": {GENES: [("GENA", 1, 1), ("GENB", 1, 1)]},
    "panel_symbols": {
        GENES: [("GENA", 1, 2)],
        "select count(*) from doubts where note like '%1 passing call off%KMT2C%'": [1],
    },
    "copy_number": {"select file from passed_over_files": ["data_CNA.txt"], "from gene_lists": []},
    "mouse": {"select build from raw.warehouse_build": ["GRCm38"], GENES: [("Gena", 2, 2)]},
    "consequence_words": {GENES: [("GENA", 7, 7)], "select round(vaf::double, 3) from calls where pos = 200": [0.008]},
    "other_annotators": {
        "select gene, consequence, protein_change from calls": [("GENA", "missense_variant", "A10V")] * 2
    },
    "csq_split": {
        "select variant_id, consequence from variants order by all": [
            ("1:1000:-:T", "frameshift_variant"),
            ("1:1000:-:TTT", "inframe_insertion"),
            ("1:1000:G:T", "missense_variant"),
            ("1:1001:A:-", "frameshift_variant"),
            ("1:2000:-:A", "frameshift_variant"),
            ("1:2000:C:T", "missense_variant"),
        ]
    },
    "spellings": {
        "select chrom, count(*) from calls group by all order by all": [("1", 7), ("NC_001807", 1), ("X", 2)],
        "select count(*) from calls where sample_id like '#_'": [2],
    },
}


def copied(project, case):
    shutil.copytree(ROOT / "tests" / "cases" / case, project.folder, dirs_exist_ok=True)
    return sorted(path.name for path in project.folder.iterdir())


def built(project, case):
    somaticsql.build(somaticsql.init(copied(project, case), project.folder, build="GRCh37").parent)
    return project


@pytest.mark.parametrize("case", RIGHT)
def test_the_right_result(project, case):
    built(project, case)
    for sql, expected in RIGHT[case].items():
        assert [row if len(row) > 1 else row[0] for row in project.rows(sql)] == expected, sql


@pytest.mark.parametrize(
    ("file", "readings"),
    [
        ("aml.vcf", {'normals = ["AML2_blood"]': 2, "normals = []": 3}),
        ("trio.vcf", {'normals = ["P1_PB"]': 1, "normals = []": 3, 'normals = []\ndonor = "P1"': 1}),
    ],
)
def test_unclear_roles_are_refused_with_a_setting_for_each_reading(project, file, readings):
    copied(project, "vcf_roles")
    message = project.add(file).refusal()
    for settings, n_donors in readings.items():
        assert all(line in message for line in settings.splitlines())
        project.write("somaticsql.toml", f'[[source]]\npath = "{file}"\n{settings}')
        somaticsql.build(project.folder)
        assert project.value("select count(*) from donors") == n_donors


def test_a_panels_old_symbol_counts_once_gene_names_are_loaded(project):
    project.write("hgnc.txt", "symbol\tprev_symbol\nKMT2C\tMLL3\n")
    assert built(project, "panel_symbols").rows(GENES) == [("GENA", 1, 2), ("KMT2C", 1, 2)]


def test_mice_meet_no_human_gene_or_call(project):
    project.write("hgnc.txt", "symbol\tprev_symbol\nGENA\tOLD\n")
    assert built(project, "mouse").rows(GENES) == [("Gena", 2, 2)]
    project.add("a.maf").add(ROOT / "tests" / "cases" / "case_id" / "a.maf")
    assert "Mouse and human calls are never pooled" in project.refusal(build="GRCh37")


def test_dbnsfps_scores_all_point_one_way(project):
    metrics = somaticsql.audit([project.folder / name for name in copied(project, "dbnsfp")])
    aucs = dict(metrics.filter(balance="none")["predictor", "auc"].rows())
    assert [aucs[name] for name in ("SIFT", "MutationTaster", "popEVE")] == [1, 1, 1]


def test_init_and_build_say_what_was_decided(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    files = [*copied(project, "vardict"), "one.tsv"]
    shutil.copy(ROOT / "tests" / "cases" / "vaf_scale" / "one.tsv", project.folder)
    for result in (project.cli("init", *files, "--build", "hg19"), project.cli("build")):
        assert "a: vcf from VarDict" in result.stdout
        assert "tumour a; normal NORMAL; 1 donor; cancer type UNKNOWN" in result.stdout
        assert "1 of 5 calls counted (20%); VAF from AF[A]" in result.stdout
        assert "'99' in one.tsv, line 4" in result.stderr
