"""Every protein change has one name."""

import shutil

import duckdb
import pytest

from support import ROOT, maf, vcf

V600E = (7, 140753336, "A", "T", "BRAF", "Missense_Mutation", "p.V640E")
V600M = (7, 140753337, "C", "T", "BRAF", "Missense_Mutation", "p.V640M")
DONORS = "select protein_change, n_donors from change_frequency(?, ?)"


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("W288fs", "p.W288fs p.WQ288fs p.W288Cfs*12 p.Trp288CysfsTer12 W288fs*? p.(Trp288fs)"),
        ("E746_A750del", "p.ELREA746del p.Glu746_Ala750del E746_A750delELREA p.745_750KELREA>K KELREA745K"),
        ("L747_P753delinsS", "p.L747_P753>S p.747_753LREATSP>S L747_P753delLREATSPinsS p.Leu747_Pro753delinsSer"),
        ("A767_V769dup", "p.A767_V769dupASV p.Ala767_Val769dup"),
        ("V600K", "p.600_601VK>KK VK600KK p.Val600Lys"),
        ("K562_H564delinsNAP", "p.KSH562NAP"),
        ("*394L", "p.*394Lext*23 p.Ter394LeuextTer? *394L"),
        ("X125_splice", "p.X125_splice p.T125_splice"),
    ],
)
def test_one_spelling(empty, name, spellings):
    assert set(empty.values("select protein_change_of(unnest(?))", spellings.split())) == {name}


def test_all_sources_agree_on_an_allele(project):
    for path in (ROOT / "tests/cases/protein_change").iterdir():
        project.add(shutil.copy(path, project.folder), cancer_type="X")
    project.add("raw.vcf", vcf("7 55191822 . T G . PASS ."), cancer_type="X").build()
    assert project.rows("select gene, protein_change, n_donors from protein_change_counts order by all") == [
        ("BRAF", "V600E", 3),
        ("BRAF", "V600K", 1),
        ("EGFR", "L858R", 4),
    ]
    assert project.rows("select n_donors, n_other_change from gene_variants('BRAF')") == [(4, 1), (1, 0)]
    assert project.value("select n_donors from gene_frequency('EGFR')") == 4
    assert project.value("select n_donors from cohort_variants where cohort = 'X' and variant_id like '%T:G'") == 3
    assert project.rows(DONORS, "BRAF", "V640E") == [("V600E", 3)]
    assert project.rows(DONORS, "BRAF", "V600M") == []
    assert project.rows(DONORS, "BRAF", "v600") == [("V600", 4)]
    for ending in ("maf", "vcf"):
        assert "V640" not in project.cli("export", "--cohort", "X", "-o", project.folder / f"out.{ending}").output
        assert "V640" not in (project.folder / f"out.{ending}").read_text()
    names = "select sample_id, variant_id, protein_change from calls order by all"
    before, project.sources = project.rows(names), []
    assert project.add("out.maf").build().rows(names) == before


USUAL = [
    ((20, 58909365, "C", "T", "GNAS"), 57484420, "R844C", "R201C"),
    ((4, 1804372, "A", "G", "FGFR3"), 1806099, "Y375C", "Y373C"),
    ((3, 38141150, "T", "C", "MYD88"), 38182641, "L252P", "L265P"),
    ((21, 34859485, "C", "T", "RUNX1"), 36231782, "R174Q", "R201Q"),
    ((8, 127738435, "C", "T", "MYC"), 128750681, "T73I", "T58I"),
    ((1, 226064434, "A", "T", "H3F3A"), 226252135, "K28M", "K27M"),
    ((7, 148811636, "A", "T", "EZH2"), 148508728, "Y641N", "Y646N"),
    ((7, 140753334, "TCA", "-", "BRAF"), 140453134, "V640_K641delinsE", "V600_K601delinsE"),
]


@pytest.mark.parametrize("build", ["GRCh38", "GRCh37"])
@pytest.mark.parametrize("is_usual_already", [False, True])
def test_the_usual_numbering_needs_no_reference(project, build, is_usual_already):
    calls = [
        ("s", chrom, pos if build == "GRCh38" else old_pos, *rest, "Missense_Mutation", names[is_usual_already], build)
        for (chrom, pos, *rest), old_pos, *names in USUAL
    ]
    project.with_calls(*calls)
    for (*_, gene), _, other, usual in USUAL:
        assert project.rows(DONORS, gene, usual) == project.rows(DONORS, gene, other) == [(usual, 1)]
    assert project.rows(DONORS, "H3-3A", "K27M") == [("K27M", 1)]


def test_a_right_name_outranks_a_sources(project):
    """H3's residues 36 and 37 are both lysine."""
    h3 = ("A", "T", "H3-3A", "Missense_Mutation")
    project.with_calls(("a", 1, 226064461, *h3, "p.K37M"), *[(name, 1, 226064464, *h3, "p.K38M") for name in "bc"])
    assert [project.rows(DONORS, "H3-3A", name) for name in ("K36M", "K37M", "K38M")] == [
        [("K36M", 1)],
        [("K37M", 2)],
        [("K37M", 2)],
    ]


def test_labels_take_the_usual_numbering(project):
    project.add("own.csv", "gene,uniprot_id,protein_change,label\nRUNX1,Q01196,R174Q,1\nRUNX1,,D198N,0\n")
    assert project.with_calls(("a",)).rows(
        "select protein_change, source_protein_change from labels order by line"
    ) == [
        ("R201Q", "R174Q"),
        ("D198N", "D198N"),
    ]


@pytest.mark.parametrize(
    ("reads", "names"), [((30, 28), ["V600K", "V600K"]), ((40, 5), ["V600E", "V600M"]), ((6, 3), ["V600K", "V600K"])]
)
def test_snvs_of_different_clones_stay_apart(project, reads, names):
    project.with_calls(("a", *V600E), ("a", *V600M), t_alt_count=reads, t_depth=[100, 100])
    assert project.values("select protein_change from calls order by pos") == names


@pytest.mark.parametrize(
    ("evidence", "name"),
    [({}, None), ({"Codons": ["Ctg/Atg", "cTg/cAg"]}, "L5K"), ({"CONTEXT": ["GGCTC", "GCTCG"]}, "L5N")],
)
def test_the_codon_comes_from_the_codons_or_the_context(project, evidence, name):
    """CTN becomes AAN, which is lysine or asparagine. The second SNV's source does not name it."""
    about, first = ("G1", "Missense_Mutation"), "p.L5M" if "Codons" in evidence else "p.L5I"
    project.with_calls(("a", 1, 100, "C", "A", *about, first), ("a", 1, 101, "T", "A", *about, ""), **evidence)
    assert project.value("select protein_change from calls where pos = 100") == name


def test_the_first_and_third_base_of_a_codon_are_joined(project):
    """CTA is leucine, and so are TTA and CTT. TTT is phenylalanine."""
    first, third = (1, 100, "C", "T", "G1", "Silent", "p.L5="), (1, 102, "A", "T", "G1", "Silent", "p.L5=")
    project.with_calls(*[(name, *one) for name in "abc" for one in (first, third)])
    assert project.rows("select n_donors, protein_changes from hotspots where cohort = 'SKCM'") == [(3, ["L5F"])]
    assert project.values("select n_adjacent from donor_counts") == [0, 0]


def refusal(project, sql):
    with pytest.raises(duckdb.Error) as caught:
        project.rows(sql)
    return str(caught.value)


def test_no_confident_zeros(project):
    project.with_calls(("a", 17, 100, "C", "T", "TP53", "Missense_Mutation", "p.R175H"))
    for asking in ("gene_frequency('TP53x')", "gene_variants('TP53x')", "change_frequency('TP53x', 'R175H')"):
        assert "Did you mean TP53?" in refusal(project, f"from {asking}")
    assert "set `gene_names`" in refusal(project, "from gene_frequency('KRAS')")
    assert "TP53 has R at residue 175, not K" in refusal(project, "from change_frequency('tp53', 'K175H')")
    assert "is not a protein change" in refusal(project, "from change_frequency('TP53', 'c.524G>A')")
    assert project.cli("query", "from gene_frequency('TP53x')").exit_code == 2

    project.write("hgnc.tsv", "hgnc_id\tsymbol\tprev_symbol\talias_symbol\n1\tTP53\t\tp53|BOTH\n2\tKRAS\tKRAS2\tBOTH\n")
    project.write("p.fa", ">KRAS\nMTEYKLVVVGAGGVGK\n")
    project.build(resources={"gene_names": "hgnc.tsv", "proteins": "p.fa"})
    counted = "select n_donors, n_profiled from gene_frequency(?)"
    assert [project.rows(counted, name) for name in ("P53", "KRAS2")] == [[(1, 1)], [(0, 1)]]
    assert "can mean KRAS or TP53" in refusal(project, "from gene_frequency('BOTH')")
    assert project.rows(DONORS, "KRAS", "G12D") == []
    assert "KRAS has G at residue 12, not A" in refusal(project, "from change_frequency('KRAS', 'A12D')")
    assert "no residue 99" in refusal(project, "from change_frequency('KRAS', 'A99')")


def test_a_look_up_says_what_it_could_not_count(project):
    named, unnamed = (
        ("a", 7, 100, "T", "G", "EGFR", "Missense_Mutation", "p.L858R"),
        ("b", 7, 200, "C", "T", "EGFR", "Missense_Mutation", ""),
    )
    project.with_calls(named, unnamed)
    assert "1 call of the gene in SKCM with no protein change" in refusal(
        project, "from change_frequency('EGFR', 'T790M')"
    )
    assert project.value("select note from change_frequency('EGFR', 'L858R')").startswith("Not counted: 1 call")
    assert project.rows(DONORS, "EGFR", "E746_A750del") == []
    assert any("1 missense record with none" in note for note in project.values("select note from doubts"))
    project.add("raw.vcf", vcf("7 300 . T G . PASS ."), cancer_type="SKCM").build()
    assert "1 call with no annotation" in project.value("select note from gene_frequency('EGFR')")


def test_other_ways_to_ask(project):
    project.with_calls(
        ("a", 17, 100, "-", "ATACGTGATGGC", "ERBB2", "In_Frame_Ins", "p.Y772_A775dup"),
        ("a", 17, 10, "A", "G", "ERBB2", "Translation_Start_Site", "p.M1V"),
        ("b", 17, 11, "T", "C", "ERBB2", "Translation_Start_Site", "p.M1?"),
        ("a", 17, 900, "T", "C", "ERBB2", "Nonstop_Mutation", "p.*1256Rext*9"),
        ("a", 17, 200, "G", "T", "ERBB2", "Missense_Mutation", "p.V777L"),
    )
    for name in ("A775_G776insYVMA", "E770_A771insAYVM"):
        assert project.rows(DONORS, "ERBB2", name) == [("Y772_A775dup", 1)]
    assert project.rows(DONORS, "ERBB2", "A775_G776insYVMV") == []
    assert [project.rows(DONORS, "ERBB2", name) for name in ("M1?", "X1256R")] == [[("M1", 2)], [("*1256R", 1)]]
    for name, why in [("V777X", "ask for V777."), ("G776_W777del", "has V at residue 777"), ("V777J", "not a protein")]:
        assert why in refusal(project, f"from change_frequency('ERBB2', '{name}')")


def test_a_symbol_that_two_genes_have_had(project):
    project.add("old.maf", maf(("a", 12, 100, "A", "T", "MLL2")), cancer_type="X", panel="P").add(
        "p.txt", "MLL2\nTP53\n", name="P"
    )
    project.add("new.maf", maf(("b", 12, 100, "A", "T", "KMT2D")), cancer_type="X").build()
    assert "also given under MLL2" in project.value("select note from gene_frequency('KMT2D')")
    project.write(
        "hgnc.tsv", "symbol\tprev_symbol\tlocation\nKMT2D\tMLL2\t12q13.12\nKMT2B\tMLL2\t19q13.12\nTP53\t\t17p13\n"
    )
    project.build(resources={"gene_names": "hgnc.tsv"})
    assert project.rows("select n_donors, n_profiled, note from gene_frequency('KMT2D')") == [(2, 2, None)]
    assert "can mean KMT2B or KMT2D" in refusal(project, "from gene_frequency('MLL2')")
