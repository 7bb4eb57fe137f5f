"""Donors, denominators and genes, on a few literal rows."""

import pytest

from support import maf, tsv

COUNTS = "select cancer_type, n_donors, n_profiled from donor_counts order by all"
HGNC = tsv(
    ["symbol", "prev_symbol", "alias_symbol", "ensembl_gene_id"],
    ["KMT2C", "MLL3", "", "ENSG1"],
    ["KMT2D", "MLL2", "", ""],
    ["KMT2B", "", '"MLL2|TRX2"', ""],
    ["MARCHF1", "MARCH1", "", ""],
    ["MTARC1", "MARC1", "", ""],
    ["SEPTIN9", "SEPT9", "", ""],
)


def test_aliquots_and_tumours_of_a_donor_count_once(project):
    samples = [
        "TCGA-AB-0001-01A",
        "TCGA-AB-0001-06A",
        "P-0000001-T01-IM3",
        "P-0000001-T02-IM5",
        "Pt1",
        "Pt10",
    ]
    project.add("panels.csv", "panel,gene\nIMPACT341,GENE1\nIMPACT410,GENE1\n")
    project.with_calls(*[(sample,) for sample in samples])
    assert project.rows(COUNTS) == [("SKCM", 4, 4)]
    assert project.value("select count(*) from calls") == 6


def test_donors_without_a_counted_call_stay_in_the_denominator(project):
    calls = maf(("a",), ("b",), ("c",), ("d", 1, 5, "A", "T", "G", "Silent"), FILTER=["wga", "oxog", "PASS", "."])
    project.add("x.maf", "#sequenced_samples: a e\n" + calls, cancer_type="OV", keep="missense")
    project.add("sheet.tsv", tsv(["sample", "type"], ["a", "x"], ["f", "x"])).build()
    assert project.rows(COUNTS) == [("OV", 2, 6)]
    assert project.values("select donor_id from donors where is_all_failed") == ["b"]


def test_the_change_can_be_in_the_first_allele(project):
    project.with_calls(("a", 1, 5, "A", "A"), ("b", 1, 5, "A", ""), Tumor_Seq_Allele1="TT")
    assert project.rows("select variant_id, n_donors from donor_counts") == [("1:5:A:T", 2)]


def test_a_maf_with_its_own_words_for_classes(project):
    project.with_calls(("a", 1, 5, "A", "T", "G", "Missense"), ("a", 1, 9, "A", "T", "G", "Nonsense"))
    assert project.values("select consequence from variants order by pos") == [
        "missense_variant",
        "stop_gained",
    ]


def test_a_sheet_gives_donors_and_cancer_types(project):
    project.add("x.maf", maf(("s1",), ("s2",), ("s3",)))
    sheet = "#Patient Identifier\tSample Identifier\n#STRING\tSTRING\n" + tsv(
        ["PATIENT_ID", "SAMPLE_ID", "CANCER_TYPE", "SAMPLE_TYPE"],
        ["p1", "s1", "LUAD", "Primary"],
        ["p1", "s2", "BRCA", "Primary"],
        ["p2", "s3", "LUAD", "Metastasis"],
        ["p3", "n3", "LUAD", "Normal"],
    )
    project.add("sheet.txt", sheet).add("ages.csv", "patient,age\np1,61\np9,70\n").build()
    assert project.rows(COUNTS) == [("BRCA", 1, 1), ("LUAD", 2, 2)]
    assert project.value("select n_donors from cohort_variants where cohort = 'PANCAN'") == 2
    assert project.value("select value from clinical where donor_id = 'p1' and attribute = 'age'") == "61"


def test_a_sheet_that_matches_nothing_is_refused(project):
    project.add("x.maf", maf(("s1",))).add("sheet.csv", "sample,sex\nS-1,f\n")
    assert "names no sample or donor" in project.refusal()


def test_one_sample_cannot_be_of_two_cancer_types(project):
    project.add("a.maf", maf(("Pt1",)), cancer_type="A").add("b.maf", maf(("Pt1",)), cancer_type="B")
    assert "Sample Pt1" in project.refusal()


def test_a_panel_counts_its_donors_only_for_its_genes(project):
    project.add("exome.maf", maf(("a", 1, 1, "A", "T", "ON"), ("a", 1, 9, "A", "T", "OFF")))
    project.add("panel.maf", maf(("b", 1, 1, "A", "T", "ON"), ("c", 1, 9, "A", "T", "OFF")), panel="SMALL")
    assert "Panel SMALL" in project.refusal()
    project.add("panel.txt", "stable_id: SMALL\ndescription: two, genes\ngene_list:\tON\tOTHER\n").build()
    assert project.rows("select gene, n_donors, n_profiled from gene_donor_counts order by 1") == [
        ("OFF", 1, 1),
        ("ON", 2, 3),
    ]
    assert project.rows("select n_donors, n_profiled from donor_counts order by variant_id") == [
        (2, 3),
        (1, 1),
    ]


def test_two_snvs_in_one_codon_are_one_change(project):
    v600e = (7, 336, "A", "T", "BRAF", "Missense_Mutation", "p.V600E")
    same_codon = (7, 337, "C", "T", "BRAF", "Missense_Mutation", "p.V600M")
    next_codon = (7, 335, "C", "T", "BRAF", "Missense_Mutation", "p.K601N")
    project.with_calls(*[(name, *v600e) for name in "abc"], ("a", *same_codon), ("b", *next_codon), ("d", *same_codon))
    assert project.rows("select n_donors, n_adjacent from donor_counts where variant_id = '7:336:A:T'") == [(3, 2)]
    changes = "select protein_change, n_donors, n_same_codon from protein_change_counts order by all"
    assert project.rows(changes) == [("K601N", 1, 0), ("V600E", 2, 0), ("V600K", 1, 1), ("V600M", 1, 0)]


def test_cohorts_hold_autosomal_missense_snvs(project):
    others = [("a", "X", 1), ("a", 1, 1, "AC", "GT"), ("a", 1, 5, "A", "T", "G", "Silent"), ("a", "GL1", 1)]
    project.settings["train"] = {"thresholds": {"SKCM": 2}}
    project.with_calls(*others, ("a", 2, 10), *[(s, 2, 20) for s in "ab"], *[(s, 2, 30) for s in "abc"])
    assert project.rows(
        "select n_donors, is_rare, is_recurrent from cohort_variants where cohort = 'SKCM' order by 1"
    ) == [
        (1, True, False),
        (2, False, False),
        (3, False, True),
    ]


def test_hypermutators_need_both_parts_of_the_rule(project):
    burdens = {"A": [10, 10, 10, 10, 900, 1001, 10, 10, 10], "B": [1100, 1200, 1300, 1400]}
    for name, counts in burdens.items():
        calls = [(f"{name}{n}", 1, 3 * pos + 1) for n, count in enumerate(counts) for pos in range(count)]
        project.add(f"{name}.maf", maf(*calls), cancer_type=name)
    assert project.build().values("select donor_id from donors where is_hypermutated") == ["A5"]


def test_symbols_resolve_on_both_sides_or_are_listed(project):
    symbols = ["MLL3", "ENSG1", "MLL2", "1-Mar", "9-Sep", "NOVEL"]
    project.write("hgnc.txt", HGNC)
    project.add("x.maf", maf(*[("a", 1, 10 * n + 1, "A", "T", symbol) for n, symbol in enumerate(symbols)]))
    project.add("drivers.txt", "mll3\nSEPT9\n").build(resources={"gene_names": "hgnc.txt"})
    assert project.values("select gene from variants order by pos") == [
        "KMT2C",
        "KMT2C",
        "MLL2",
        "1-Mar",
        "SEPTIN9",
        "NOVEL",
    ]
    assert project.values("select gene from gene_lists order by 1") == ["KMT2C", "SEPTIN9"]
    assert dict(project.rows("select written, reason from unresolved_genes")) == {
        "MLL2": "ambiguous",
        "1-Mar": "ambiguous",
        "NOVEL": "unknown",
    }


def test_a_table_of_counts_with_unusual_names(project):
    table = "Locus;Chr;From;To;Seen;Change\n5;1;A;T;3;K2M\n9;1;A;T;1;K3*\n"
    columns = {"pos": "Locus", "ref": "From", "alt": "To", "n_donors": "Seen", "protein_change": "Change"}
    project.add("counts.csv", table, columns=columns, cancer_type="OV", build=38).build()
    assert project.rows(COUNTS) == [("OV", 1, None), ("OV", 3, None)]
    assert project.values("select consequence from variants order by pos") == [
        "missense_variant",
        "stop_gained",
    ]


@pytest.mark.parametrize(
    ("columns", "rows", "expected"),
    [
        ("Case ID,CADD", ["a,2.5", "b,2.5"], [("UNKNOWN", 2, 2)]),
        ("class,patient_count", ["missense,5"], [("UNKNOWN", 5, None)]),
        ("project_code,count", ["TCGA-OV,5", "TCGA-COAD,3", "OV-AU,1"], [("COAD", 3, None), ("OV", 6, None)]),
    ],
)
def test_tables_that_name_their_carriers_in_other_words(project, columns, rows, expected):
    project.add("x.csv", "\n".join([f"chr,pos,ref,alt,{columns}", *(f"1,5,A,T,{row}" for row in rows)]), build=38)
    assert project.build().rows(COUNTS) == expected


@pytest.mark.parametrize("rest", ["who\n{0},a\n{0},b", "study,count\n{0},a,5\n{0},b,3"])
def test_lines_that_only_an_unknown_column_tells_apart_are_refused(project, rest):
    project.add("x.csv", "chr,pos,ref,alt," + rest.format("1,5,A,T"), build=38)
    assert "x.csv, lines 2 and 3" in project.refusal()


def test_letter_case_and_a_row_of_totals_change_no_count(project):
    project.add("x.maf", maf(("a", 1, 5, "A", "T", "BRAF"), ("b", 1, 5, "A", "T", "braf")))
    project.add("sheet.csv", "sample,cancer type\na,SKCM\nb,skcm\nTotal,2\n").build()
    assert project.rows("select cancer_type, gene, n_donors, n_profiled from gene_donor_counts") == [
        ("SKCM", "BRAF", 2, 2)
    ]


def test_a_listed_normal_with_calls_is_refused(project):
    project.add("x.maf", maf(("T",), ("N",))).add("sheet.csv", "sample,role\nT,tumour\nN,normal\n")
    assert "N is a normal" in project.refusal()


def test_allele_fractions_in_percent(project):
    project.with_calls(("a",), ("b",), VAF=["0.5", "25"])
    assert project.values("select vaf from calls order by 1") == pytest.approx([0.005, 0.25])


def test_cosmic_with_its_tables(project):
    header = "GENE_SYMBOL TRANSCRIPT_ACCESSION COSMIC_SAMPLE_ID SAMPLE_NAME COSMIC_PHENOTYPE_ID MUTATION_AA "
    header += "MUTATION_DESCRIPTION CHROMOSOME GENOME_START HGVSG GENOMIC_WT_ALLELE GENOMIC_MUT_ALLELE"
    rows = [
        ["G", "T2", "S1", "one", "O1", "p.?", "intron_variant", 1, 5, "1:g.5A>T", "A", "T"],
        ["G", "T1", "S1", "one", "O1", "p.K2M", "missense_variant", 1, 5, "1:g.5A>T", "A", "T"],
        ["G", "T1", "S2", "two", "O1", "p.K2M", "missense_variant", 1, 5, "1:g.5A>T", "A", "T"],
        ["G", "T1", "S2", "two", "O1", "p.K9fs", "frameshift_variant", 1, 25, "1:g.25del", "A", ""],
        ["G", "T1", "S2", "two", "O1", "p.?", "", "", "", "", "", ""],
    ]
    project.add("Cosmic_GenomeScreensMutant_v101_GRCh38.tsv", tsv(header.split(), *rows))
    project.add(
        "types.tsv",
        tsv(["COSMIC_PHENOTYPE_ID", "PRIMARY_SITE", "PRIMARY_HISTOLOGY"], ["O1", "skin", "melanoma"]),
    )
    samples = [
        ["S1", "O1", "I1", "y"],
        ["S2", "O1", "I1", "y"],
        ["S3", "O1", "I2", "y"],
        ["S4", "O1", "I3", "n"],
    ]
    columns = ["COSMIC_SAMPLE_ID", "COSMIC_PHENOTYPE_ID", "INDIVIDUAL_ID", "WHOLE_EXOME_SCREEN"]
    project.add("samples.tsv", tsv(columns, *samples)).build()
    assert project.rows(COUNTS) == [("skin_melanoma", 1, 2)] * 2
    assert project.rows("select variant_id, protein_change from variants order by pos") == [
        ("1:5:A:T", "K2M"),
        ("1:25:A:-", "K9fs"),
    ]


def test_a_file_with_no_build_is_not_pooled_with_others(project):
    project.add("a.maf", maf(("a",))).add("b.tsv", tsv(["chr", "pos", "ref", "alt"], [1, 5, "A", "T"]))
    assert "b.tsv does not say which genome build" in project.refusal(build="GRCh38")


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        *[(text, "V600E") for text in ("V600E", "p.V600E", "p.Val600Glu", "NP_1.2:p.(Val600Glu)", "v600e")],
        *[(text, "R213*") for text in ("p.R213*", "p.Arg213Ter", "R213X")],
        *[(text, "P18=") for text in ("p.P18=", "p.P18P", "p.Pro18%3D")],
        ("p.Glu746_Ala750del", "E746_A750del"),
        ("p.?", None),
    ],
)
def test_protein_changes_have_one_spelling(empty, written, plain):
    assert empty.value("select protein_change_of(?::varchar)", written) == plain
