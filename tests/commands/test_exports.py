"""What is written as MAF or VCF is valid, and loads back as the same calls."""

import shutil
import subprocess

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import somaticsql
from somaticsql.loading.words import TERMS
from support import ROOT, Workspace, maf, tsv

# From the GDC's MAF specification.
CLASSES = {
    *["Frame_Shift_Del", "Frame_Shift_Ins", "In_Frame_Del", "In_Frame_Ins", "Missense_Mutation", "Nonsense_Mutation"],
    *["Silent", "Splice_Site", "Splice_Region", "Translation_Start_Site", "Nonstop_Mutation", "3'UTR", "3'Flank"],
    *["5'UTR", "5'Flank", "IGR", "Intron", "RNA", "Targeted_Region"],
}
CALLS = """select cancer_type, donor_id, sample_id, variant_id, gene, consequence, protein_change, vaf,
    is_somatic, is_pass from calls order by all"""


def assert_round_trips(project):
    for suffix in ("maf", "vcf"):
        again = Workspace(project.folder / suffix)
        path = again.write(f"out.{suffix}", "")
        somaticsql.export(project.folder, sql="from calls", output=path)
        assert again.add(path.name).build().rows(CALLS) == project.rows(CALLS), suffix
    header, *rows = (line.split("\t") for line in (project.folder / "maf" / "out.maf").read_text().splitlines())
    assert {row[header.index("Variant_Classification")] for row in rows} <= CLASSES
    if shutil.which("bcftools"):
        read = subprocess.run(["bcftools", "view", "-Ou", path], capture_output=True)
        assert (read.returncode, read.stderr) == (0, b"")


def test_rare_terms_odd_filters_and_one_base_indels(project):
    assert_round_trips(project.add(ROOT / "tests" / "cases" / "exports").build())


def test_a_call_off_its_panel_does_not_come_back_counted(project):
    project.add("x.maf", maf(("a", 1, 5, "A", "T", "ON"), ("a", 1, 9, "A", "T", "OFF")), panel="small")
    somaticsql.export(
        project.add("small.txt", "ON\n").build().folder, sql="from calls", output=project.folder / "o.maf"
    )
    again = Workspace(project.folder / "again").add("../o.maf").build()
    assert again.values("select gene from calls where is_counted") == ["ON"]


bases = st.text("ACGT", min_size=1, max_size=3)
changes = st.tuples(bases | st.just("-"), bases | st.just("-")).filter(lambda pair: pair[0] != pair[1])
samples = st.sampled_from([("s1", "p1"), ("p1_N", "p1"), ("my blood, 2>1", "p 2"), ("T1", "p3"), ("T2", "p4")])
call = st.tuples(
    samples,
    st.tuples(st.sampled_from(["1", "X", "GL000220.1"]), st.integers(1, 9), changes),
    st.tuples(st.sampled_from(["", "G1", "A;B=C"]), st.sampled_from(["", *TERMS]), st.sampled_from(["", "K2=", "K2*"])),
    st.sampled_from(["", "PASS", "DP<10", "a b,c", "0"]),
    st.sampled_from(["Somatic", "Germline"]),
    st.sampled_from(["", 0, 0.001, 0.25, 1]),
)


@settings(max_examples=5, phases=[Phase.generate])
@given(st.lists(call, min_size=25, max_size=40))
def test_any_calls_come_back(tmp_path_factory, calls):
    header = ["sample", "donor", "chrom", "pos", "ref", "alt", "gene", "consequence", "protein_change", "filter"]
    rows = [[*who, chrom, pos, *change, *effect, *rest] for who, (chrom, pos, change), effect, *rest in calls]
    project = Workspace(tmp_path_factory.mktemp("exports"))
    assert_round_trips(project.add("x.tsv", tsv([*header, "Mutation_Status", "vaf"], *rows), build=38).build())


@pytest.mark.skipif(not shutil.which("bcftools"), reason="bcftools is not installed")
def test_contigs_and_bases_are_the_genomes(project):
    genome = project.write("genome.fa", ">chr1\nGGTCACATGG\n")
    project.add("x.maf", maf(("a", 1, 5, "A", "T"), ("a", 1, 8, "T", "-"), ("a", 1, 1, "G", "-")))
    somaticsql.export(project.build(resources={"genome": "genome.fa"}).folder, output=project.folder / "out.vcf")
    command = ["bcftools", "norm", "--check-ref", "e", "-f", genome, project.folder / "out.vcf"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert [line.split("\t")[:2] for line in lines if line[0] != "#"] == [["chr1", "1"], ["chr1", "5"], ["chr1", "7"]]
