"""No command destroys what a user has, or drops it without a word."""

import re
import shutil

import duckdb
import pytest

import somaticsql
from support import Workspace, maf


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Workspace(tmp_path_factory.mktemp("built"))
    project.write("hgnc.tsv", "symbol\tprev_symbol\nKMT2C\tMLL3\n")
    project.write("in/b.maf", maf(("b",)))
    project.add("a.maf", maf(("a",))).add("in").save(resources={"gene_names": "hgnc.tsv"}).build()
    project.write("models/A-0123456789abcdef.parquet", "a model's background")
    (project.folder / "link.tsv").symlink_to("a.maf")
    (project.folder / "link.html").symlink_to("warehouse.duckdb")
    return project


@pytest.mark.parametrize(
    ("command", "output", "cause"),
    [
        ("export", "a.maf", "a source"),
        ("export", "in/../in/b.maf", "a source"),
        ("export", "new/../a.maf", "a source"),
        ("export", "link.tsv", "a source"),
        ("export", "hgnc.tsv", "resource `gene_names`"),
        ("export", "models/A-0123456789abcdef.parquet", "a saved model"),
        ("export", "x.xlsx", "cannot tell the format"),
        ("predict --gene A", "hgnc.tsv", "resource"),
        ("predict --gene A", "x.vcf", "cannot tell the format"),
        ("report", "warehouse.duckdb", "the warehouse"),
        ("report", "link.html", "the warehouse"),
        ("report", "somaticsql.toml", "the project file"),
        ("report", "x.pdf", "cannot tell the format"),
        ("audit", "a.maf", "a source"),
    ],
)
def test_no_output_replaces_what_the_project_needs(built, command, output, cause):
    path = (built.folder / output).resolve()
    before = path.exists() and path.read_bytes()
    result = built.cli(*command.split(), "-o", built.folder / output)
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr
    assert (path.exists() and path.read_bytes()) == before


def test_an_earlier_output_is_replaced_and_one_inside_a_source_is_announced(built):
    assert built.cli("export", "-o", built.write("out.maf", "old")).exit_code == 0
    assert (built.folder / "out.maf").read_text().startswith("Hugo_Symbol")
    assert "The source in takes in" in built.cli("export", "-o", built.folder / "in" / "new.maf").stderr


def test_a_query_writes_no_file(built):
    result = built.cli("query", f"copy (select 1) to '{built.folder}/a.maf'; select 1")
    assert (result.exit_code, (built.folder / "a.maf").read_text()) == (2, maf(("a",)))


def test_a_linked_warehouse_stays_a_link(project, tmp_path_factory):
    real = tmp_path_factory.mktemp("disk") / "big.duckdb"
    link = project.with_calls(("a",)).folder / "warehouse.duckdb"
    link.rename(real)
    link.symlink_to(real)
    project.write("calls.maf", maf(("a",), ("b",)))
    assert project.build().value("select count(*) from calls") == 2
    assert (link.readlink(), list(real.parent.iterdir())) == (real, [real])
    shutil.rmtree(real.parent)
    assert "which is not there" in project.refusal()


@pytest.mark.parametrize(
    ("path", "link"), [("in/*/*.maf", "in/a/gone.maf"), ("in", "in/a/gone.maf"), ("in/*/a.maf", "in/gone")]
)
def test_a_broken_link_stops_the_build(project, path, link):
    project.write("in/a/a.maf", maf(("a",)))
    (project.folder / link).symlink_to("nowhere")
    assert "gone" in project.add(path).refusal()


@pytest.mark.parametrize("table", ["samples", "raw.variant_files", "runs", "mine"])
def test_a_column_added_to_a_table_of_ours_stops_the_rebuild(project, table):
    project.write("sql/mine.sql", "select 1 as one")
    with duckdb.connect(project.with_calls(("a",)).folder / "warehouse.duckdb") as db:
        db.execute(f"alter table {table} add column my_note varchar default 'keep me'")
    assert f"The table {table} has your own column my_note" in project.refusal()
    assert project.value(f"select my_note from {table}") == "keep me"


def test_a_table_that_depends_on_a_macro_of_ours_is_named(project):
    with duckdb.connect(project.with_calls(("a",)).folder / "warehouse.duckdb") as db:
        db.execute("create table mine (sample varchar, donor as (internal.donor_of(sample)))")
        db.execute("update internal.build_inputs set digest = 'older' where part = 'somaticsql version'")
    assert 'table "mine" depends on macro function' in project.refusal()


@pytest.mark.parametrize("name", ['say "hi"', "it's", "back\\slash"])
def test_a_cohort_can_have_any_file_name(project, name):
    project.write(f"sql/cohorts/{name}.sql", "select donor_id from donors")
    assert project.with_calls(("a",)).value("select n_profiled from cohorts where cohort = ?", name) == 1


@pytest.mark.parametrize("text", ["a = " + "[" * 5000, "a = " + "{b = " * 5000, "a" + ".b" * 100_000 + " = 1"])
def test_a_deeply_nested_project_file_is_refused(project, text):
    project.write("somaticsql.toml", text)
    assert "nested past the limit" in project.cli("build").stderr


def test_a_donors_id_stays_out_of_the_report_in_any_letter_case(project):
    project.add("jones02_and_more.maf", maf(("JONES02",), ("Smith7",)), cancer_type="SMITH7").build()
    html = somaticsql.report(project.folder).read_text().lower()
    assert ("jones02" in html, "smith7" in html) == (False, False)


def test_nor_does_it_within_a_longer_name_or_once_its_file_is_gone(project):
    project.add("MRN333vsMRN444.maf", maf(("MRN333",), ("MRN444",)))
    project.add("MRN222.maf", maf(("MRN222",)), cancer_type="MRN222").build().sources.pop()
    assert "MRN" not in re.sub('"data:[^"]*"', "", somaticsql.report(project.build().folder).read_text())
