"""Whole studies, archives, workbooks and panels. The files are invented, in the layouts that their makers document."""

import datetime
import io
import shutil
import tarfile

import openpyxl
import pytest

import somaticsql
from support import maf, tsv, vcf

GENES = "select cancer_type, gene, n_donors, n_profiled from gene_donor_counts order by all"
PASSED_OVER = "select parse_filename(file) from passed_over_files order by 1"


def meta(kind, datatype, file, more=""):
    return f"genetic_alteration_type: {kind}\ndatatype: {datatype}\ndata_filename: {file}\n{more}"


STUDY = {
    "meta_study.txt": "type_of_cancer: luad\ncancer_study_identifier: s\ndescription: sample, patient, gene\n",
    "meta_mutations.txt": meta("MUTATION_EXTENDED", "MAF", "data_mutations.txt", "gene_panel: SMALL\n"),
    "data_mutations.txt": maf(("s1", 1, 5, "A", "T", "ON"), ("s2", 1, 5, "A", "T", "ON")),
    "data_mutations_unfiltered.txt": maf(("s3", 1, 5, "A", "T", "ON")),
    "meta_uncalled.txt": meta("MUTATION_UNCALLED", "MAF", "uncalled.txt"),
    "uncalled.txt": maf(("s4", 1, 5, "A", "T", "ON")),
    "data_clinical_sample.txt": "#Patient\tSample\tTumor type\n#1\t1\t1\n"
    + tsv(["PATIENT_ID", "SAMPLE_ID", "SITE"], *([f"p{n}", f"s{n}", "lung"] for n in range(1, 9))),
    "data_gene_panel_small.txt": "stable_id: SMALL\ngene_list: ON\tOTHER\n",
    "case_lists/any_name.txt": "cancer_study_identifier: s\nstable_id: s_sequenced\ncase_list_ids: s1\ts2\ts3\n",
    "case_lists/cases_all.txt": "cancer_study_identifier: s\nstable_id: s_all\ncase_list_ids: s1\ts2\ts3\ts4\n",
    "data_fusions.txt": tsv(["Hugo_Symbol", "Tumor_Sample_Barcode", "Fusion"], ["ALK", "s9", "EML4-ALK"]),
    "data_rna.txt": tsv(["Hugo_Symbol", "Entrez_Gene_Id", "s1", "s2"], ["ON", 1, 0.5, "NA"]),
    "cna.seg": tsv(["ID", "chrom", "loc.start", "loc.end", "seg.mean"], ["s1", 1, 1, 9, 0.1]),
    "LICENSE": "Free.",
}


def write_all(project, folder, files):
    for name, content in files.items():
        project.write(f"{folder}/{name}", content)
    return project.folder / folder


def built(project, *paths):
    somaticsql.build(somaticsql.init(paths, project.folder).parent)
    return project


@pytest.mark.parametrize("form", ["folder", "files", "gztar", "zip"])
def test_a_cbioportal_study(project, form):
    study = write_all(project, "study", STUDY)
    paths = {"folder": [study], "files": study.iterdir()}.get(form)
    built(project, *paths or [shutil.make_archive(study, form, project.folder, "study")])
    assert project.rows(GENES) == [("LUAD", "ON", 2, 3)]
    assert project.rows("select panel, n_donors, is_inferred from panels") == [("SMALL", 3, False)]
    assert set(project.values(PASSED_OVER)) == {
        *["meta_study.txt", "meta_mutations.txt", "meta_uncalled.txt", "uncalled.txt", "cases_all.txt"],
        *["data_mutations_unfiltered.txt", "data_fusions.txt", "data_rna.txt", "cna.seg", "LICENSE"],
    }
    assert "read 0 of" in project.cli("build").stderr


def test_a_gdc_cart(project):
    kinds = "File ID,File Name,Project ID,Case ID,Sample ID,Tissue Type,Tumor Descriptor".split(",")  # noqa: SIM905
    cart = {
        "MANIFEST.txt": "id\tfilename\tmd5\tsize\tstate\nf1\tf1/a.maf\t0\t9\tvalidated\n",
        "f1/a.wxs.maf": maf(("aliquot1",), case_id=["uuid1"]),
        "f1/annotations.txt": "id\tsubmitter_id\tentity_type\tnotes\n1\t2\tcase\tPrior malignancy\n",
        "f1/logs/a.maf.parcel": b"\x80\x04\0",
        "f2/annotations.maf": maf(("aliquot2",), case_id=["uuid1"]),
        "f3/c.wxs.maf": maf(),
        "f4/counts.tsv": "gene_id\tgene_name\ttpm_unstranded\nENSG1\tGENE1\t2.5\n",
        "gdc_sample_sheet.tsv": tsv(
            kinds,
            ["f3", "c.wxs.maf.gz", "CPTAC-3", "C3L-2, C3L-2", "C3L-2-31, C3L-2-01", "Normal, Tumor", "NA, Primary"],
            ["f9", "absent.maf.gz", "CPTAC-3", "C3L-9, C3L-9", "C3L-9-01, C3L-9-31", "Tumor, Normal", "Primary, NA"],
        ),
        "clinical.tsv": tsv(
            ["case_id", "case_submitter_id", "project_id", "gender", "race"],
            *[["uuid1", "C3L-1", "CPTAC-3", "male", "'--"]] * 2,
        ),
    }
    built(project, write_all(project, "cart", cart))
    assert project.rows(GENES) == [("CPTAC-3", "GENE1", 1, 2)]
    assert project.rows("select donor_id, n_samples from donors order by 1") == [("C3L-1", 2), ("C3L-2", 1)]
    assert project.rows("select donor_id, value from clinical where attribute in ('gender', 'race')") == [
        ("C3L-1", "male")
    ]


@pytest.mark.parametrize("has_sheet", [True, False])
def test_sareks_results(project, has_sheet):
    mutect = "##source=Mutect2\n##normal_sample=p_blood\n##tumor_sample=p_lung\n"
    unfiltered = f"{mutect}##filtering_status=Warning: unfiltered Mutect 2 calls.\n"
    paired = "variant_calling/{0}/lung_vs_blood/lung_vs_blood.{0}.{1}vcf".format
    strelka = vcf("1 7 . A T . PASS SOMATIC DP:AU:TU 9:9,9:0,0 8:6,6:2,2", samples="NORMAL TUMOR")
    results = {
        paired("mutect2", ""): vcf(
            *(f"1 {pos} . A T . . . GT 0/0 0/1" for pos in (5, 6)), samples="p_blood p_lung", meta=unfiltered
        ),
        paired("mutect2", "filtered."): vcf("1 5 . A T . PASS . GT 0/0 0/1", samples="p_blood p_lung", meta=mutect),
        paired("mutect2", "filtered.") + ".tbi": b"\0",
        paired("mutect2", "")[:-3] + "contamination.table": "sample\tcontamination\terror\nother\t0\t0\n",
        paired("strelka", "somatic_snvs."): strelka,
        "annotation/strelka/lung_vs_blood/lung_vs_blood.strelka.somatic_snvs_VEP.ann.vcf": f"##VEP=1\n{strelka}",
        paired("manta", "somatic_sv."): vcf("1 90 . ACGT A . PASS SOMATIC", meta="##source=GenerateSVCandidates 1.6\n"),
        "variant_calling/freebayes/blood/blood.freebayes.vcf": vcf("1 8 . A T . . . GT 0/1", samples="p_blood"),
        "variant_calling/strelka/lung/lung.strelka.variants.vcf": vcf(
            "1 9 . A T . PASS . GT 0/1", samples="p_lung", meta="##content=strelka germline small-variant calls\n"
        ),
        "csv/variantcalled.csv": "patient,sample,variantcaller,vcf\np,lung_vs_blood,mutect2,x.vcf\n",
        "multiqc/multiqc_data/general_stats.txt": "Sample\treads\nlung-L1\t9\n",
    }
    sheet = "patient,sex,status,sample,cram,crai\np,XX,0,blood,a,b\np,XX,1,lung,c,d\n"
    built(project, write_all(project, "results", results | ({"csv/recalibrated.csv": sheet} if has_sheet else {})))
    assert project.rows("select sample_id, donor_id from samples") == [("p_lung", "p" if has_sheet else "p_lung")]
    assert project.values("select pos from calls where is_counted order by 1") == [5, 7]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def test_a_workbook(project):
    header = ["Patient", "Gene", "Chr", "Position", "Ref", "Alt", "Effect", "VAF"]
    calls = [
        ["Table S2. Mutations,\nby patient"],
        [],
        header,
        [101, "TP53", 17, 7577121, "G", "A", "missense", 0.25],
        ["P2", datetime.date(2020, 3, 1), "X", 140453136, "A", "T", "missense", 1],
    ]
    legend = [["This workbook holds the study's tables."]]
    content = workbook(Legend=legend, S1=[["Patient", "Age"], [101, 61]], S2=calls, Empty=[])
    project.add("paper.xlsx", content, build=37).build()
    assert project.rows("select donor_id, variant_id, gene, vaf from calls order by 1") == [
        ("101", "17:7577121:G:A", "TP53", 0.25),
        ("P2", "X:140453136:A:T", "1-Mar", 1),
    ]
    assert project.value("select value from clinical where attribute = 'Age'") == "61"
    assert project.values("select file from passed_over_files") == ["paper.xlsx/Legend"]
    project.sources[0]["sheet"] = "S2"
    assert project.build().values("select file from load_summary") == ["paper.xlsx"]
    project.write("paper.xlsx", workbook(S2=[*calls, ["P3", "TP53", 17, "far", "G", "A"]]))
    assert project.refusal().startswith("paper.xlsx, line 6: the position 'far'")


def tar(name, content):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        entry = tarfile.TarInfo(name)
        entry.size = len(content)
        archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


GOOD = tar("a.maf", maf(("a",)).encode())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: GOOD[:-20], "cut off or corrupt"),
        (lambda: GOOD[:-8] + bytes(4) + GOOD[-4:], "cut off or corrupt"),
        (lambda: tar("../a.maf", b"x"), "lies outside it"),
        (lambda: tar("a.maf", bytes(101 * 2**20)), "200 times its size"),
        (lambda: tar("a.tgz", tar("b.tgz", tar("c.tgz", GOOD))), "limit of 3 archives"),
        (lambda: tar("in/a.maf", b"<html>Not found</html>"), "x.tar.gz/in/a.maf: no header line"),
    ],
)
def test_a_faulty_archive_is_refused(project, content, message):
    assert message in project.add("x.tar.gz", content()).refusal()


def test_the_projects_own_folder_can_be_its_source(project):
    project.write("a.maf", maf(("a",), ("b",)))
    project.write("sql/mine.sql", "select 1 as one")
    assert project.cli("init", project.folder).exit_code == project.cli("run").exit_code == 0
    assert "up to date" in project.cli("run").stderr


def panel_calls(n_donors, sample="P-{:07}-T01-IM3"):
    return [(sample.format(n), 1, 5 + (n == 0), "A", "T", "RARE" if n == 0 else "COMMON") for n in range(n_donors)]


@pytest.mark.parametrize(
    "calls",
    [
        maf(*panel_calls(20)),
        maf(*panel_calls(20, "s{}"), SEQ_ASSAY_ID=["X"] * 20),
        maf(*panel_calls(20, "GENIE-AB-{}")),
    ],
    ids=["MSK ids", "a column", "GENIE ids"],
)
def test_a_panel_with_no_list_is_inferred_and_marked(project, calls):
    project.add("panel.maf", calls).add("exome.maf", maf(("e", 2, 5, "A", "T", "TTN"))).build()
    assert project.rows("select gene, n_donors, n_profiled, is_inferred from gene_donor_counts order by 1") == [
        ("COMMON", 19, 21, True),
        ("RARE", 1, 21, True),
        ("TTN", 1, 1, True),
    ]
    assert project.value("select count(*) from doubts where relation = 'panels'") == 1


def test_with_few_donors_the_list_is_asked_for(project):
    assert "Panel IMPACT341 is not loaded" in project.add("panel.maf", maf(*panel_calls(19))).refusal()
    project.sources[0]["assay"] = "exome"
    assert project.build().rows("select n_profiled, is_inferred from gene_frequency('RARE')") == [(19, False)]
