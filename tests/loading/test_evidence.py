"""A format, a sample's role and a donor's identity each need evidence. Without it, the build is refused."""

import pytest

import somaticsql
from support import Workspace, maf, tsv, vcf

# A VCF's sample columns, and its tumours by donor.
ROLES = {
    "P1_T2N0 P1_normal": [["P1_T2N0"]],
    "P1_T2N1 P2_T1N1 P3_T3N2": [["P1_T2N1"], ["P2_T1N1"], ["P3_T3N2"]],
    "Abnormal_1 Abnormal_2 Abnormal_3": [["Abnormal_1"], ["Abnormal_2"], ["Abnormal_3"]],
    "Sample_1 Sample_2 Sample_3": [["Sample_1"], ["Sample_2"], ["Sample_3"]],
    "A1 B1 T1": [["A1"], ["B1"], ["T1"]],
    "P1_blood P1_tumor": [["P1_tumor"]],
    "LungTumor LungNormal ColonTumor ColonNormal": [["ColonTumor"], ["LungTumor"]],
    "L1_R1 L1_R2 L1_GL": [["L1_R1", "L1_R2"]],
    "SK-N-SH SK-N-AS IMR-32": [["IMR-32"], ["SK-N-AS"], ["SK-N-SH"]],
    "skin_1 skin_2 skin_3": [["skin_1"], ["skin_2"], ["skin_3"]],
    "PD7T PD7N": [["PD7T"]],
    "P1_T P1_N P2_N P2_T": [["P1_T"], ["P2_T"]],
    "P1_primary P1_met P1_germline": [["P1_met", "P1_primary"]],
    "TCGA-AA-0001-01A TCGA-AA-0001-06A TCGA-AA-0001-10A": [["TCGA-AA-0001-01A", "TCGA-AA-0001-06A"]],
}
UNCLEAR = [
    "P1_marrow P1_blood",
    "P1_tumor P2",
    "P1_T1 P1_T2",
    "P1_N0 P2_N1 P3_N2",
    "AML7_blood",
    "x1 x2 control",
    "A1 N1 T1",
    "AML1_Dx AML1_PB",
    "AML1_Dx AML1_R",
    "P1T P1C P2T P2C",
    "P1_tumor P1_non-tumor P2_tumor",
]


def with_samples(samples):
    return vcf(f"1 5 . A T . PASS SOMATIC GT {' '.join(['0/1'] * len(samples.split()))}", samples=samples)


@pytest.fixture(scope="module")
def roles(tmp_path_factory):
    project = Workspace(tmp_path_factory.mktemp("roles"))
    for number, samples in enumerate(ROLES):
        project.add(f"{number}.vcf", with_samples(samples), dataset=samples)
    return project.build()


@pytest.mark.parametrize("samples", ROLES)
def test_names_that_are_evidence(roles, samples):
    by_donor = "select list(sample_id order by sample_id) from samples where dataset = ? group by donor_id order by 1"
    assert roles.values(by_donor, samples) == ROLES[samples]


@pytest.mark.parametrize("samples", UNCLEAR)
def test_names_that_are_not(project, samples):
    assert "normals = [" in project.add("x.vcf", with_samples(samples)).refusal()


def test_a_sheet_settles_unclear_names_and_part_of_a_value_is_no_evidence(project):
    kinds = {
        "a_marrow": "Abnormal tissue",
        "a_blood": "Blood Derived Normal",
        "b_blood": "Tumor",
        "c": "Tumor with matched normal",
    }
    project.add("sheet.tsv", tsv(["sample", "sample_type"], *kinds.items()))
    project.add("x.vcf", with_samples(" ".join(kinds))).build()
    assert project.values("select sample_id from calls order by 1") == ["a_marrow", "b_blood", "c"]


def test_each_tumour_is_held_against_its_own_normal(project):
    project.add("x.vcf", vcf("1 5 . A T . . . GT 0/1 0/1 0/1 0/0", samples="P1_T P1_N P2_T P2_N")).build()
    assert project.rows("select sample_id, is_somatic from calls order by 1") == [("P1_T", False), ("P2_T", True)]


def test_files_of_one_tumour_are_joined_and_generic_names_are_not(project):
    files = {
        "P1_snvs": "TUMOR",
        "P1_indels": "TUMOR",
        "mutect2/P2": "P2_tumour",
        "strelka/P2": "TUMOR",
        "P3": "Sample1",
        "P4": "Sample1",
    }
    for pos, (name, sample) in enumerate(files.items(), 1):
        project.write(f"in/{name}.vcf", vcf(f"1 {pos} . A T . PASS . GT 0/1", samples=sample))
    counts = project.add("in").build().rows("select donor_id, n_mutations from donors order by 1")
    assert counts == [("P1", 2), ("P2_tumour", 2), ("P3", 1), ("P4", 1)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("chr,pos,ref,alt\n1,5,A,T\n1,5,A,T\n", "neither names a sample"),
        (maf(("a",), ("b",)).replace("Tumor_Sample_Barcode", "Who"), "neither names a sample"),
        (maf(("TUMOR",), ("TUMOR",)), "neither names a sample"),
        (maf(("a", 1, 5), ("", 1, 9)), "1 lines name no sample, though others do"),
        (maf(("a",), ("b",), ("c",), Origin=["Somatic", "Germline", "CHIP"]), "the status 'CHIP' is not known"),
        (maf(("a",), Mutation_Status=["Likely not somatic"]), "is not known"),
        ("sample,chr,start,end,ref,alt\na,1,99,100,A,T\n", "If starts count from 0"),
        ("chr,pos,ref,alt,count,depth\n1,5,A,T,9,50\n", "can be of donors or of reads"),
        ("z\ny\nx\n", "was read as a gene list, but it names samples"),
        ("sample,purity\nZ_1,0.5\n", "names no sample or donor"),
        (maf(("a",), Mutation_Status=["perhaps"]), "the status 'perhaps' is not known"),
        (maf(("a",), Mutation_Status=["somatic or germline"]), "is not known"),
        ("sample,gene,protein_change\na,BRAF,V600E\n", "It looks like calls"),
        ("gene,locus\nBRAF,chr7:g.140453136A>T\n", "It looks like calls"),
        ("sample,chrom,start,from,to\na,7,1404531,A,T\n", "missing column Reference_Allele"),
        ("7\t140453136\tA\tT\n", "no header line"),
    ],
)
def test_calls_that_cannot_be_counted_are_refused_even_in_a_folder(project, content, message):
    project.write("in/good.maf", maf(("z", 2)))
    project.write("in/calls.txt", content)
    assert message in project.add("in", build=38, cancer_type="X").refusal()


@pytest.mark.parametrize("content", [vcf("1 5 . A T . PASS ."), "chr,pos,ref,alt,count\n1,5,A,T,3\n"])
def test_identical_files_under_other_names_are_refused(project, content):
    project.add("P1.txt", content, build=38).add("again.txt", content, build=38)
    assert "P1.txt and again.txt are identical" in project.refusal()


@pytest.mark.parametrize(
    ("meta", "samples", "cells"),
    [("", "AA BB", "0/0:. 0/1:5,5"), ("##normal_sample=K1\n", "K1 AA K2 BB", "./.:. ./.:. 0/0:9,0 0/1:5,5")],
)
def test_a_merged_files_header_does_not_speak_for_its_other_columns(project, meta, samples, cells):
    content = vcf(
        f"1 5 . A T . PASS . GT:AD {cells}", samples=samples, meta=f"##source=Mutect2\n##tumor_sample=AA\n{meta}"
    )
    assert "cannot tell which" in project.add("merged.vcf", content).refusal()


def test_normals_and_germline_files_add_no_call_or_donor(project):
    table = tsv(
        ["patient", "sample", "chr", "pos", "ref", "alt"],
        *([p, s, 1, 5, "A", "T"] for p, s in [("P1", "Tumor"), ("P2", "Tumor"), ("P3", "Normal")]),
    )
    project.write("in/somatic/calls.tsv", table)
    project.write("in/germline/calls.maf", maf(("P4",)))
    project.write("in/coverage.tsv", "sample\tdepth\nP1_Tumor\t90\nP1_N\t30\n")
    project.write("in/_SUCCESS", "")
    assert project.add("in", build=38).build().rows("select n_donors, n_profiled from donor_counts") == [(2, 2)]


def test_two_cohorts_that_number_their_samples_are_not_joined(project):
    project.add("luad.maf", maf(("1",), ("2",))).add("skcm.maf", maf(("1", 2), ("2", 2)))
    assert "luad and skcm each number their samples" in project.refusal()


def test_none_on_every_line_is_a_blank(project):
    assert (
        project.with_calls(("a",), ("b",), Mutation_Status=["None"] * 2).value("select n_donors from donor_counts") == 2
    )


# Each has the missense change K2M of G at 1:5, in the sample s, with a VAF of a quarter.
TABLES = {
    "xena_mc3": (
        "sample,chr,start,end,reference,alt,gene,effect,Amino_Acid_Change,DNA_VAF",
        "s,1,5,5,A,T,G,Missense_Mutation,p.K2M,0.25",
    ),
    "xena_gdc": (
        "Sample_ID,gene,chrom,start,end,ref,alt,Amino_Acid_Change,effect,filter,dna_vaf",
        "s,G,chr1,5,5,A,T,p.K2M,missense_variant;splice_region_variant,PASS,0.25\nwithout,,,-1,-1,,,,,,",
    ),
    "pcawg": (
        "Hugo_Symbol,Chromosome,Start_position,Variant_Classification,Reference_Allele,Tumor_Seq_Allele2,"
        "Tumor_Sample_Barcode,i_1000genomes_AF,i_NumCallers,i_VAF,i_n_vaf,Project_Code,Donor_ID",
        "G,1,5,Missense_Mutation,A,T,s,0.9,4,0.25,0,Liver-HCC,DO1",
    ),
    "depmap": (
        ",SequencingID,ModelID,Chrom,Pos,Ref,Alt,AF,DP,RefCount,AltCount,VariantInfo,ProteinChange,HugoSymbol,AMPathogenicity",
        "0,CDS-x,s,chr1,5,A,T,0.25,9,6,3,missense_variant,p.K2M,G,0.9",
    ),
    "sigprofiler": (
        "Project,Sample,ID,Genome,mut_type,chrom,pos_start,pos_end,ref,alt,Type,gene,effect,vaf",
        "BRCA,s,.,GRCh38,SNP,1,5,5,A,T,SOMATIC,G,missense,0.25\nBRCA,s,.,GRCh38,SNP,1,9,9,A,T,GERMLINE,G,missense,0.5",
    ),
    "cancereffectsizer": (
        "Unique_Patient_Identifier,Chromosome,Start_Position,Reference_Allele,Tumor_Allele,gene,aa_change,VAF_WU,VAF_normal",
        "s,1,5,A,T,G,K2M,25,0",
    ),
    "annovar": (
        "Chr,Start,End,Ref,Alt,Func.refGene,Gene.refGene,ExonicFunc.refGene,AAChange.refGene,AF,t_vaf,sample,"
        + ",".join(f"Otherinfo{n}" for n in range(1, 11)),
        "1,5,5,A,T,exonic,G,nonsynonymous SNV,G:T1:exon1:c.A5T:p.K2M,0.9,0.25,s,1,.,9,1,5,.,A,T,.,PASS\n"
        "1,9,9,A,T,exonic,G,nonsynonymous SNV,G:T1:exon1:c.A9T:p.K3N,0.9,0.25,s,1,.,9,1,9,.,A,T,.,weak",
    ),
    "plain_af": ("sample,chr,pos,ref,alt,gene,mutation_type,AF", "s,1,5,A,T,G,Missense,0.25"),
    "unknown_counts": (
        "sample,chr,pos,ref,alt,gene,effect,t_alt_count,t_ref_count,t_depth",
        "s,1,5,A,T,G,Missense,5,-1,20",
    ),
}


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    project = Workspace(tmp_path_factory.mktemp("tables"))
    for name, lines in TABLES.items():
        project.add(f"{name}.csv", "\n".join(lines) + "\n", dataset=name, build=38)
    return project.build()


@pytest.mark.parametrize("name", TABLES)
def test_the_common_tables(tables, name):
    calls = "select sample_id, variant_id, gene, consequence, vaf from calls where is_counted and dataset = ?"
    assert tables.rows(calls, name) == [("s", "1:5:A:T", "G", "missense_variant", 0.25)]


def test_what_those_tables_say_of_donors(tables):
    assert tables.rows("select donor_id, cancer_type from donors where dataset = 'pcawg'") == [("DO1", "Liver-HCC")]
    assert tables.value("select count(*) from donors where dataset = 'xena_gdc'") == 2


def test_tables_that_only_resemble_calls_or_matrices(project):
    project.add("calls.maf", maf(("17-001-T",)))
    tables = {
        "sample,donor,gene\n17-001-T,P1,BRCA1\n": "sample_sheet",
        "patient,age,event_type\nP1,61,relapse\n": "clinical",
        "gene,Vogelstein2013,Bailey2018\nTP53,1,0\n": "gene_list",
        f"gene,n_mis,{','.join(f'w{name}' for name in 'abcdefghij')}\nTP53{',2' * 11}\n": "gene_list",
        "gene,direction\nTP53,-1\n": "gene_list",
        "gene,locus,strand\nTP53,chr17:7565097-7590856,-\n": "gene_list",
        "chr,pos,ref,alt,REVEL,median_vaf\n1,100,A,T,0.9,0.25\n": "scores",
    }
    for number, content in enumerate(tables):
        project.add(f"{number}.csv", content)
    assert project.build().values("select format from load_summary order by file") == [*tables.values(), "maf"]


def test_a_genome_fills_in_a_shortened_deletion(project):
    project.write("genome.fa", ">1\nTTGTCACAAGGTATGCC\n")
    project.add("x.tsv", tsv(["sample", "chr", "pos", "WT", "MT"], ["a", 1, 3, "gtcac<3>gtatg", "-"]), build=38)
    assert project.build().value("select ref from variants") == "GTCACNNNGTATG"
    assert project.build(resources={"genome": "genome.fa"}).value("select ref from variants") == "GTCACAAGGTATG"


def test_label_files_of_one_name_stay_apart(project):
    for folder, gene in [("ours", "A"), ("theirs", "B")]:
        project.add(f"{folder}/labels.csv", f"gene,protein_change,label\n{gene},K1M,1\n{gene},K2M,0\n")
    benchmarks = "select distinct benchmark, gene from benchmark_variants order by all"
    assert project.build().rows(benchmarks) == [("ours/labels", "A"), ("theirs/labels", "B")]


@pytest.mark.parametrize(
    ("files", "cancer_types"),
    [
        ({"LUAD.maf": "ab", "SKCM.maf": "cd"}, ["LUAD", "SKCM"]),
        ({"P1.maf": "a", "P2.maf": "b"}, ["UNKNOWN"]),
        ({"first.maf": "ab", "second.maf": "bc"}, ["UNKNOWN"]),
    ],
)
def test_init_names_a_cancer_type_only_for_a_cohort(project, files, cancer_types):
    paths = [project.write(name, maf(*[(donor,) for donor in donors])) for name, donors in files.items()]
    somaticsql.build(somaticsql.init(paths, project.folder).parent)
    assert project.values("select cancer_type from cancer_types order by 1") == cancer_types
