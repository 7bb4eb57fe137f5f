import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import Workspace, maf, tsv, vcf

CALLS = "select sample_id, variant_id from calls order by all"


def described(tag, subfields):
    return f'##INFO=<ID={tag},Number=.,Type=String,Description="Annotations. Format: {subfields}">\n'


@pytest.mark.parametrize(
    ("samples", "meta", "settings", "tumour"),
    [
        ("NORMAL TUMOR", "", {}, "P7"),
        ("a b", "##tumor_sample=b\n", {}, "b"),
        ("a b", "##normal_sample=a\n", {}, "b"),
        ("a b", "", {"normals": ["a"]}, "b"),
        ("P7_N P7_T", "", {}, "P7_T"),
        ("NORMAL TUMOR", "##SAMPLE=<ID=TUMOR,NAME=real,BAM_ID=x>\n", {}, "real"),
    ],
)
def test_the_tumour_is_found_by_header_or_name(project, samples, meta, settings, tumour):
    content = vcf("1 5 . A T . PASS . GT:AD 0/0:9,0 0/1:6,2", samples=samples, meta=meta)
    project.add("P7.somatic.snvs.vcf", content, **settings).build()
    assert project.rows("select sample_id, vaf from calls") == [(tumour, 0.25)]


def test_a_pair_with_no_clue_is_refused(project):
    project.add("x.vcf", vcf("1 5 . A T . PASS . GT 0/0 0/1", samples="a b"))
    assert "cannot tell which of a, b is the tumour" in project.refusal()


def test_placeholders_are_never_pooled(project):
    line = "1 {} . A T . PASS . DP:AU:TU 9:9,9:0,0 8:6,6:2,2"
    for name, pos in [
        ("p1/results/somatic.snvs", 5),
        ("p1/results/somatic.indels", 9),
        ("p2/somatic.snvs", 5),
    ]:
        project.write(f"in/{name}.vcf", vcf(line.format(pos), samples="NORMAL TUMOR"))
    for name in ("a/x", "b/x"):
        project.write(f"in/{name}.vcf", vcf(samples="NORMAL TUMOR"))
    project.add("in").build()
    assert project.rows(CALLS) == [("p1", "1:5:A:T"), ("p1", "1:9:A:T"), ("p2", "1:5:A:T")]
    assert project.values("select donor_id from donors order by 1") == ["a/x", "b/x", "p1", "p2"]
    assert project.values("select distinct vaf from calls") == [0.25]


def test_a_sheet_names_a_files_sample(project):
    project.add("run1.vcf", vcf("1 5 . A T . PASS . GT 0/1", samples="TUMOR"))
    project.add("sheet.csv", "file,sample,patient,cancer type\nrun1.vcf,T1,P1,LUAD\n").build()
    assert project.rows("select sample_id, donor_id, cancer_type from calls") == [("T1", "P1", "LUAD")]


def test_each_tumour_carries_only_its_own_alleles(project):
    lines = [
        "1 5 . A T,G . PASS . GT:AD 0/1:5,5,0 0|2:5,0,5 0/1:5,5,0",
        "1 7 . A T . PASS . GT:AD ./.:. 0/1:9,0 0/1:5,5",
    ]
    project.add("x.vcf", vcf(*lines, samples="t1 t2 normal")).build()
    assert project.rows(CALLS) == [("t1", "1:5:A:T"), ("t2", "1:5:A:G")]
    assert project.rows("select n_loaded, n_filtered from load_summary") == [(1, 1)]


@pytest.mark.parametrize(
    ("meta", "n_donors"),
    [("##source=Mutect2\n##tumor_sample=a\n##tumor_sample=b\n", 1), ("##source=Mutect2\n##tumor_sample=a\n", 2)],
    ids=["called together", "merged afterwards"],
)
def test_several_tumours_under_one_header(project, meta, n_donors):
    lines = ["1 5 . A T . PASS . GT:FT 0/1:PASS 0/1:. 0/0:.", "1 9 . A T . PASS . GT:FT 0/1:low 0/0:. 0/0:."]
    project.add("x.vcf", vcf(*lines, samples="a b c", meta=f"{meta}##normal_sample=c\n")).build()
    assert project.rows("select variant_id, n_donors, n_profiled from donor_counts") == [
        ("1:5:A:T", n_donors, n_donors)
    ]


def test_only_passing_somatic_calls_count(project):
    lines = [
        "1 1 . A T . . SS=2",
        "1 2 . A T . PASS SS=1",
        "1 3 . A T . weak SS=2",
        "1 4 . A T . weak;Tier1 SS=2",
        "1 5 . A C/T . Tier1 SS=2",
        "1 6 . A *,<DEL> . PASS SS=2",
    ]
    project.add("x.vcf", vcf(*lines), accept_filters=["Tier1"]).build()
    assert project.value("select count(*) from calls") == 6
    assert project.values("select variant_id from donor_counts order by 1") == [
        "1:1:A:T",
        "1:5:A:C",
        "1:5:A:T",
    ]


@pytest.mark.parametrize(
    ("tag", "subfields", "entries"),
    [
        (
            "CSQ",
            "Feature|Allele|SYMBOL|Consequence|HGVSp|CANONICAL",
            "T2|C|G1|stop_gained|P:p.Lys9Ter|,T1|C|G1|missense_variant|P:p.Lys2Gln|YES,T1|T|G1|synonymous_variant|P:p.Lys2%3D|YES",
        ),
        (
            "CSQ",
            "ALLELE_NUM|Consequence|SYMBOL|Feature|Protein_position|Amino_acids",
            "1|splice_region_variant&missense_variant|G1|T1|2/50|K/Q,2|synonymous_variant|G1|T1|2/50|K",
        ),
        (
            "ANN",
            "Allele | Annotation | Gene_Name | Feature_ID | HGVS.p",
            "T|synonymous_variant|G1|T1|p.Lys2=,C|missense_variant|G1|T2|p.Lys9Gln,C|missense_variant|G1|T1|p.Lys2Gln",
        ),
        (
            "BCSQ",
            "Consequence|gene|transcript|biotype|strand|amino_acid_change|dna_change",
            "synonymous|G1|T1|protein_coding|+|2K|5A>T,missense|G1|T1|protein_coding|+|2K>2Q|5A>C",
        ),
    ],
)
def test_annotation_goes_to_its_own_allele(project, tag, subfields, entries):
    project.add("x.vcf", vcf(f"1 5 . A C,T . PASS DP=3;{tag}={entries}", meta=described(tag, subfields))).build()
    assert project.rows("select alt, gene, transcript, consequence, protein_change from variants order by 1") == [
        ("C", "G1", "T1", "missense_variant", "K2Q"),
        ("T", "G1", "T1", "synonymous_variant", "K2="),
    ]


def test_non_coding_annotation_is_read_when_asked(project):
    entries = "-|G2|upstream_gene_variant|T2,-|G1|intron_variant|T1,AA|G3|intron_variant|T3"
    meta = described("CSQ", "Allele|SYMBOL|Consequence|Feature")
    project.add("x.vcf", vcf(f"1 5 . CA C,CAA . PASS CSQ={entries}", meta=meta)).build()
    assert project.rows("select variant_id, gene, consequence from variants order by 1") == [
        ("1:5:-:A", "G3", "intron_variant"),
        ("1:6:A:-", "G1", "intron_variant"),
    ]
    assert project.value("select count(*) from consequences") == 3


def test_a_build_that_contradicts_the_contigs_is_refused(project):
    assert "is on GRCh38 by its header" in project.add("x.vcf", vcf(), build="hg19").refusal()


def test_concatenated_vcfs_of_other_samples_are_refused(project):
    parts = [vcf("1 5 . A T . PASS . GT 0/1", samples=name) for name in ("a", "b")]
    assert "a second header" in project.add("x.vcf", "".join(parts)).refusal()


ICGC = described("CONSEQUENCE", "gene_symbol|transcript_affected|consequence_type|aa_mutation") + described(
    "OCCURRENCE", "project_code|affected_donors|tested_donors|frequency"
)


@pytest.mark.parametrize(("keep", "n_loaded"), [("all", 3), ("coding", 2), ("missense", 1)])
def test_icgc(project, keep, n_loaded):
    lines = [
        "1 5 M A T . . CONSEQUENCE=G|T1|missense_variant|K2M;"
        "OCCURRENCE=BRCA-EU|2|50|0.1,MALY-DE|1|9|0.1,BRCA-FR|3|20|0.1",
        "1 6 M A T . . CONSEQUENCE=G|T1|missense_variant|K2M,G|T2|stop_gained|K3*;OCCURRENCE=MALY-DE|1|9|0.1",
        "1 7 M A T . . CONSEQUENCE=G|T1|intron_variant|;OCCURRENCE=MALY-DE|1|9|0.1",
    ]
    project.add("icgc.vcf", vcf(*lines, meta=ICGC), keep=keep).build()
    counts = "select cancer_type, n_donors, n_profiled from donor_counts where variant_id = '1:5:A:T' order by 1"
    assert project.rows(counts) == [("BRCA", 5, 70), ("MALY", 1, 9)]
    assert project.value("select n_donors from cohort_variants where cohort = 'PANCAN'") == 6
    assert project.rows("select n_lines, n_loaded from load_summary") == [(3, n_loaded)]
    assert project.value("select count(*) from calls") == 0


bases = st.text("ACGT", min_size=1, max_size=3)
changes = st.one_of(
    st.tuples(bases, bases).filter(lambda pair: pair[0][0] != pair[1][0] and pair[0][-1] != pair[1][-1]),
    st.tuples(bases, st.just("-")),
    st.tuples(st.just("-"), bases),
)
calls = st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from(["1", "X"]), st.integers(5, 8), changes), min_size=1)


def anchored(pos, ref, alt):
    """The VCF form of a MAF's change, in a genome where the base before an indel never lets it move left."""
    if "-" not in (ref, alt):
        return f"{pos} . {ref} {alt}"
    anchor = next(base for base in "ACGT" if base != (ref + alt).strip("-")[-1])
    return f"{pos - (alt == '-')} . {anchor}{ref.strip('-')} {anchor}{alt.strip('-')}"


@settings(max_examples=8)
@given(calls, st.randoms())
def test_maf_and_vcf_in_any_order_give_one_warehouse(tmp_path_factory, calls, random):
    as_maf = Workspace(tmp_path_factory.mktemp("maf"))
    as_maf.add("x.maf", maf(*[(sample, chrom, pos, *change) for sample, chrom, pos, change in calls])).build()
    as_vcf = Workspace(tmp_path_factory.mktemp("vcf"))
    random.shuffle(calls)
    for name in dict.fromkeys(call[0] for call in calls):
        lines = [
            f"chr{chrom} {anchored(pos, *change)} . PASS . GT 0/1" for at, chrom, pos, change in calls if at == name
        ]
        as_vcf.add(f"{name}.vcf", vcf(*lines, samples=name))
    as_vcf.build()
    expected = sorted({(sample, f"{chrom}:{pos}:{ref}:{alt}") for sample, chrom, pos, (ref, alt) in calls})
    assert as_maf.rows(CALLS) == as_vcf.rows(CALLS) == expected
    for relation in (
        "donor_counts",
        "(select variant_id from variants)",
        "(select dataset, donor_id from donors)",
    ):
        assert as_maf.rows(f"from {relation} order by all") == as_vcf.rows(f"from {relation} order by all")


def test_a_genome_left_aligns_indels(project):
    project.write("genome.fa", ">chr1\nGGTCACA\ncacaTGG\n")
    changes = [(10, "CA", "-"), (5, "AC", "-"), (11, "-", "CA"), (12, "T", "G")]
    project.add("x.tsv", tsv(["sample", "chr", "pos", "ref", "alt"], *[(n, 1, *at) for n, at in enumerate(changes)]))
    project.build(build="GRCh38", resources={"genome": "genome.fa"})
    assert project.values("select variant_id from calls order by sample_id") == [
        "1:4:CA:-",
        "1:4:CA:-",
        "1:3:-:CA",
        "1:12:T:G",
    ]
    assert project.value("select context from calls where pos = 12") == "ACACATGGNNN"


def test_many_mismatches_mean_the_wrong_build(project):
    project.write("genome.fa", ">1\nGGGGGGGG\n")
    project.add("x.maf", maf(("S1", 1, 2), ("S1", 1, 4), ("S1", 1, 6)))
    assert "3 of 3 reference alleles differ" in project.refusal(resources={"genome": "genome.fa"})
