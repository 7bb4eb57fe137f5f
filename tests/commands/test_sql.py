"""Ad-hoc SQL: the command, the shell, the user's models, and the daily questions."""

import shutil
import subprocess
from collections import Counter

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import somaticsql
from somaticsql.shell import Shell
from support import Workspace, maf

CALLS = "select sample_id, variant_id, gene, consequence, protein_change, is_pass from calls order by all"


def test_sql_from_a_file_or_standard_input_with_parameters(empty, project):
    sql = "select gene from variants where pos > $least and chrom = $chrom and gene != $text"
    parameters = ["-p", "least=99", "-p", "chrom=1", "-p", "text='; drop", "--format", "csv"]
    assert empty.cli("query", *parameters, input=sql).stdout == "gene\nGENE1\n"
    assert empty.cli("query", "-f", project.write("q.sql", f"{sql};\n"), *parameters).stdout == "gene\nGENE1\n"
    assert empty.cli("query", sql).exit_code == 2


def test_the_shell_lists_describes_and_completes(empty, capsys):
    with somaticsql.connect(empty.folder) as db:
        shell = Shell(db)
        for line in (".tables donors", ".describe calls", ".format csv", "select count(*) as n from calls;"):
            shell.handle(line)
        assert {"gene_variants", "variant_id", "select"} <= set(shell.words())
        with pytest.raises(somaticsql.InputError, match="Did you mean 'calls'"):
            shell.handle(".describe cals")
    printed = capsys.readouterr().out
    assert all(text in printed for text in ("Donors\n  ", "shared_donors", "is_adjacent", "n\n1\n"))
    assert "file_samples" not in printed


def test_a_users_cohort_is_accepted_by_name(project):
    project.write("sql/cohorts/late.sql", "-- Mine.\nselect donor_id from named where is_late")
    project.write("sql/named.sql", "select donor_id, donor_id > 'a' as is_late from donors;")
    project.with_calls(("a",), ("b",), ("c",), ("c", 2, 5))
    assert project.rows("select n_donors, n_profiled from cohort_gene_counts where cohort = 'late'") == [(2, 2)]
    assert somaticsql.export(project.folder, cohort="late")["n_donors"].to_list() == [2, 1]
    assert somaticsql.report(project.folder, cohort="late").name == "report-late.html"


@pytest.mark.parametrize(
    ("name", "sql", "message"),
    [
        ("mine", "-- one\nselect\n  gene,\n  genes\nfrom variants", "mine.sql, line 4: Binder Error"),
        ("mine", "select 1\nfrom from", "mine.sql, line 2: Parser Error"),
        ("mine", "select * from varaints", "Did you mean 'variants'"),
        ("mine", "drop table raw.records", "must hold one select"),
        ("donors", "select 1", "defines donors already"),
        ("cohorts/x", "select gene from variants", "must return donor_id"),
        ("cohorts/x", "select donor_id from cohort_donors", "in a circle"),
        ("cohorts/x", "select 'nobody' as donor_id", "names no donor"),
    ],
)
def test_an_error_in_a_users_model_names_the_file(project, name, sql, message):
    project.write(f"sql/{name}.sql", sql)
    assert message in project.add("x.maf", maf(("a",))).refusal()


@settings(max_examples=60)
@given(st.lists(st.integers(0, 12) | st.integers(0, 3000), min_size=4, max_size=4))
def test_fishers_test_equals_scipy(empty, cells):
    expected = stats.fisher_exact([cells[:2], cells[2:]]).pvalue
    assert empty.value("select fisher_exact(?, ?, ?, ?)", *cells) == pytest.approx(expected, rel=1e-8, abs=1e-290)


@pytest.fixture(scope="module")
def skin_and_lung(demo):
    """For each of two cohorts: its donors, and its donors for each gene, read from the files."""
    found = {}
    for name in ("SKIN", "LUNG"):
        calls = pl.read_csv(demo.folder / f"data/{name}.maf", separator="\t")
        counted = calls.filter(pl.col("Variant_Classification") != "Silent", FILTER="PASS")
        by_gene = counted.group_by("Hugo_Symbol").agg("Tumor_Sample_Barcode")
        found[name] = (
            set(calls["Tumor_Sample_Barcode"]),
            {gene: set(donors) for gene, donors in by_gene.rows()},
            calls,
        )
    return found


def test_two_cohorts_compared(demo, skin_and_lung):
    found = somaticsql.query("from compare_cohorts('SKIN', 'LUNG')", demo.folder)
    tables = [
        [(len(genes[gene]), len(donors - genes[gene])) for donors, genes, _ in skin_and_lung.values()]
        for gene in found["gene"]
    ]
    expected = [stats.fisher_exact(table).pvalue for table in tables]
    assert found["p_value"].to_list() == pytest.approx(expected)
    assert found["q_value"].to_list() == pytest.approx(stats.false_discovery_control(expected))
    for sql, message in [("'SKIN', 'PANCAN'", "share donors"), ("'SKIN', 'LUNK'", "Did you mean 'LUNG'")]:
        with pytest.raises(somaticsql.InputError, match=message):
            somaticsql.query(f"from compare_cohorts({sql})", demo.folder)


def test_gene_pairs(demo, skin_and_lung):
    donors, genes, _ = skin_and_lung["SKIN"]
    pairs = demo.rows(
        "select gene, other_gene, n_both, n_only_gene, n_only_other, n_neither from gene_pairs('SKIN', n_genes := 5)"
    )
    assert len(pairs) == 10
    for a, b, *cells in pairs:
        assert cells == [
            len(genes[a] & genes[b]),
            len(genes[a] - genes[b]),
            len(genes[b] - genes[a]),
            len(donors - genes[a] - genes[b]),
        ]


def test_look_ups_count_as_donor_counts_does(demo):
    shown = "select dataset, cancer_type, variant_id, n_donors, n_adjacent, n_profiled from {} order by all"
    assert demo.rows(shown.format("variant_donors")) == demo.rows(shown.format("donor_counts"))


def test_the_spectrum(demo, skin_and_lung):
    other = str.maketrans("ACGT", "TGCA")
    expected = Counter()
    for context, alt in skin_and_lung["LUNG"][2].filter(FILTER="PASS")["CONTEXT", "Tumor_Seq_Allele2"].rows():
        if context[5] in "AG":
            context, alt = context.translate(other)[::-1], alt.translate(other)
        expected[f"{context[4]}[{context[5]}>{alt}]{context[6]}"] += 1
    assert dict(demo.rows("select trinucleotide, n_snvs from spectrum where cohort = 'LUNG'")) == expected


def test_look_ups(project):
    g12 = [
        (name, 12, 100, "C", alt, "KRAS", "Missense_Mutation", f"p.G12{new}")
        for name, alt, new in ["aTD", "bTD", "cAV"]
    ]
    project.add("other.maf", maf(("z", 12, 300)), cancer_type="OV").with_calls(*g12)
    assert project.rows("select cancer_type, n_donors, n_profiled, share from gene_frequency('kras')") == [
        ("SKCM", 3, 3, 1),
        ("OV", 0, 1, 0),
    ]
    assert project.rows("select protein_change, n_donors from gene_variants('KRAS')") == [
        ("G12D", 2),
        ("G12V", 1),
    ]
    assert project.values("select n_donors from change_frequency('KRAS', 'p.Gly12Asp')") == [2]
    regions = ["chr12:100-299", "12:300", "12", "12:1,000-2,000"]
    assert [project.value("select count(*) from region_variants(?)", region) for region in regions] == [
        2,
        1,
        3,
        0,
    ]
    assert project.rows("select gene, residue, n_donors from hotspots where cohort = 'SKCM'") == [("KRAS", 12, 3)]


@pytest.mark.parametrize(
    ("sql", "samples"),
    [
        ("from variants", "abz"),
        ("select variant_id, donor_id from calls where donor_id = 'b'", "b"),
        ("from donor_counts where cancer_type = 'OV'", "z"),
        ("from cohort_variants where cohort = 'SKCM'", "ab"),
    ],
)
def test_an_export_holds_no_one_who_was_not_selected(project, sql, samples):
    project.add("other.maf", maf(("z",)), cancer_type="OV").with_calls(("a",), ("b",))
    somaticsql.export(project.folder, sql=sql, output=project.folder / "out.maf")
    assert "".join(pl.read_csv(project.folder / "out.maf", separator="\t")["Tumor_Sample_Barcode"]) == samples


@pytest.mark.parametrize("suffix", ["maf", "vcf"])
def test_exported_calls_load_again(project, tmp_path_factory, suffix):
    calls = [
        ("a", 1, 5, "A", "T", "G 1;x", "Missense_Mutation", "p.K2M"),
        ("b", 1, 5, "A", "T", "G 1;x", "Missense_Mutation", "p.K2M"),
        ("a", "X", 9, "CT", "-", "H", "Frame_Shift_Del", "p.L3fs"),
        ("b", 2, 9, "-", "GGG", "H", "In_Frame_Ins", "p.L3dup"),
        ("b", 3, 9, "C", "T", "H", "Nonsense_Mutation", "p.R3*"),
    ]
    project.with_calls(*calls, FILTER=["PASS", "wga", "PASS", "PASS", "oxog,weak"])
    again = Workspace(tmp_path_factory.mktemp("again"))
    somaticsql.export(project.folder, sql="from calls", output=again.folder / f"out.{suffix}")
    assert again.add(f"out.{suffix}").build().rows(CALLS) == project.rows(CALLS)
    if suffix == "vcf" and shutil.which("bcftools"):
        viewed = subprocess.run(
            ["bcftools", "view", "-H", again.folder / "out.vcf"], capture_output=True, text=True, check=True
        )
        assert (viewed.stderr, len(viewed.stdout.splitlines())) == ("", 4)
