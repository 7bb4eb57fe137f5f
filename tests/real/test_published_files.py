"""Files as other projects publish them, against figures read from the files themselves."""

import csv
import gzip
import shutil

import pytest

import somaticsql
from support import Workspace, shared

ON_GRCH37 = [
    *["LoFreq.snv.vcf.gz", "SomaticSniper.vcf.gz", "VarDict.vcf.gz", "expected_output_FlagCaVEManVCF_new.vcf"],
    *["test_muse.vcf", "test_pindel.vcf", "tcga_laml.maf.gz", "variants.hg19_multianno.txt", "funcotator.vcf.gz"],
    *["TUMOR_SAMPLE.purple.somatic.vcf.gz", "AMLSG_Genetic.txt.gz"],
]
ON_GRCH38 = ["vc_freebayes_out1.vcf.gz", "test_b38_output.maf", "depmap_mutations.csv.gz"]


@pytest.fixture(scope="module")
def wild(tmp_path_factory):
    """The warehouse that has a file, as a dataset of that name."""
    projects = {}
    for build, names in [(37, ON_GRCH37), (38, ON_GRCH38)]:
        project = Workspace(tmp_path_factory.mktemp("wild"))
        for name in names:
            project.add(shared(f"wild/{name}"), name=name, dataset=name, build=build)
        projects |= dict.fromkeys(names, project.build())
    return projects


def built(project, *paths):
    somaticsql.build(somaticsql.init(paths, project.folder).parent)
    return project


def lines_of(name):
    """Each line below the header by its number, with a VCF's INFO and its tumour's FORMAT as further columns."""
    content = shared(f"wild/{name}").read_bytes()
    lines = (gzip.decompress(content) if name.endswith("gz") else content).decode().splitlines()
    at = next(n for n, line in enumerate(lines) if not line.startswith(("##", "#version")))
    rows = dict(enumerate(csv.DictReader(lines[at:], delimiter="\t", quoting=csv.QUOTE_NONE), at + 2))
    for row in rows.values():
        row |= dict(entry.partition("=")[::2] for entry in row.get("INFO", "").split(";"))
        tumour = row.get("TUMOR") or row.get("TUMOUR") or row.get("vc_freebayes_in") or ""
        row |= dict(zip(row.get("FORMAT", "").split(":"), tumour.split(":"), strict=True))
    return rows


def share_of_base(row):
    counts = dict(zip("ACGT", map(int, row["BCOUNT"].split(",")), strict=True))
    return counts[row["ALT"]] / sum(counts.values())


def share_of_reads(row):
    n_alt = int(row["t_alt_count"])
    return n_alt / (n_alt + int(row["t_ref_count"]) if row["t_ref_count"].isdigit() else int(row["t_depth"]))


OWN_VAF = {
    "VarDict.vcf.gz": lambda row: float(row["AF"]),
    "LoFreq.snv.vcf.gz": lambda row: float(row["AF"]),
    "SomaticSniper.vcf.gz": share_of_base,
    "expected_output_FlagCaVEManVCF_new.vcf": lambda row: float(row["PM"]),
    "vc_freebayes_out1.vcf.gz": lambda row: int(row["AO"]) / int(row["DP"]),
    "test_b38_output.maf": share_of_reads,
    "tcga_laml.maf.gz": lambda row: None if row["i_TumorVAF_WU"] == "NA" else float(row["i_TumorVAF_WU"]) / 100,
}


@pytest.mark.parametrize("name", OWN_VAF)
def test_the_vaf_is_the_callers_own(wild, name):
    expected = {line: OWN_VAF[name](row) for line, row in lines_of(name).items()}
    assert dict(wild[name].rows("select line, vaf from calls where dataset = ?", name)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "n_lines", "n_counted", "n_donors"),
    [
        ("test_pindel.vcf", 32, 32, 1),
        ("test_muse.vcf", 434, 405, 1),
        ("TUMOR_SAMPLE.purple.somatic.vcf.gz", 9, 9, 1),
        ("depmap_mutations.csv.gz", 1069, 972, 19),  # 97 lines repeat a model's call
        ("AMLSG_Genetic.txt.gz", 3908, 3375, 1412),  # 533 lines have no alleles
    ],
)
def test_the_calls_that_count(wild, name, n_lines, n_counted, n_donors):
    sql = "select n_lines, n_counted, n_donors from source_decisions join load_summary using (source) where source = ?"
    assert wild[name].rows(sql, name) == [(n_lines, n_counted, n_donors)]


@pytest.mark.parametrize(
    ("name", "variant", "annotation"),
    [
        ("variants.hg19_multianno.txt", "4:55599321:A:T", ("ENSG00000157404", "missense_variant", "D816V")),
        ("funcotator.vcf.gz", "1:865625:G:A", ("SAMD11", "missense_variant", "D55N")),
        ("TUMOR_SAMPLE.purple.somatic.vcf.gz", "7:55249071:C:T", ("EGFR", "missense_variant", "T790M")),
        ("AMLSG_Genetic.txt.gz", "1:115256529:T:C", ("NRAS", "missense_variant", "Q61R")),
    ],
)
def test_the_annotation_is_read(wild, name, variant, annotation):
    sql = "select distinct gene, consequence, protein_change from calls where dataset = ? and variant_id = ?"
    assert wild[name].rows(sql, name, variant) == [annotation]


def test_veps_own_table_is_refused(project):
    assert "lacks the reference allele" in project.add(shared("wild/FLX0010Naive.vep.gz")).refusal()


@pytest.mark.parametrize("names", [["gdc_cart"], ["gdc_cart", "gdc_sample_sheet.tsv.gz"]])
def test_a_gdc_cart(project, names):
    built(project, *(shared(f"wild/{name}") for name in names))
    assert project.rows("select count(*), count(distinct donor_id) from calls") == [(419, 4)]
    assert project.rows("select cancer_type, n_profiled from cancer_types") == [("LIHC", 4)]
    assert (
        project.value("select count(*) from clinical join donors using (donor_id) where attribute like '%.gender'") == 4
    )


def test_cosmics_examples_and_other_gene_lists(project):
    lists = [
        "bailey2018_tableS1.tsv",
        "intogen_20230531_Compendium_Cancer_Genes.tsv",
        "oncogenic_pathways_maftools.tsv",
    ]
    built(project, *shared("wild").glob("Cosmic_*"), *(shared(f"genes/{name}") for name in lists))
    assert project.value("select n_lines from load_summary where format = 'cosmic'") == 99
    assert project.value("select count(*) from gene_lists where gene_list like '%Census%'") == 99
    assert project.value("select count(distinct gene_list) from gene_lists") == 4


@pytest.mark.parametrize("is_packed", [True, False])
@pytest.mark.parametrize(
    ("study", "sql", "expected"),
    [
        ("mixed_nfosi_2022", "select count(*), (select count(*) from samples) from calls", (955, 19)),
        # Of the 31 samples on its list, two are one patient's and three another's.
        ("study_es_0", "select count(*), count(*) filter (donor_id = 'TEST_PATIENT_NAMESPACE') from donors", (28, 1)),
        ("odg_msk_2017", "select count(*), bool_or(is_inferred) from panels", (3, False)),
    ],
)
def test_cbioportals_studies(project, study, sql, expected, is_packed):
    path = shared(f"studies/{study}.tar.gz")
    shutil.unpack_archive(path, project.folder, filter="data")
    assert built(project, path if is_packed else project.folder / study).rows(sql) == [expected]


def test_msks_ids_show_a_panel_and_few_calls_do_not(project):
    built(project, shared("cbioportal/lung_msk_2017.maf.gz"), shared("wild/tcga_laml.maf.gz"))
    assert project.value("select count(distinct gene) from internal.panel_genes") == 397
    frequency = "select cancer_type, n_profiled, is_inferred from gene_frequency(?) order by 1"
    assert project.rows(frequency, "TTN") == [("tcga_laml", 193, False)]
    assert project.rows(frequency, "TP53") == [("lung_msk_2017", 860, True), ("tcga_laml", 193, False)]
