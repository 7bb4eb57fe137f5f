"""SQL models, users' models and Python steps are one graph."""

import duckdb
import pytest

import somaticsql
from somaticsql.database.models import read_models
from somaticsql.database.syntax import plain_references, references
from somaticsql.project.settings import read_project
from somaticsql.updating.work import project_graph
from support import maf, trainable_maf


@pytest.mark.parametrize(
    ("sql", "names"),
    [
        ("with donors as (from donors where true) from donors", {"main.donors"}),
        ("with a as (from b), b as (from c) from a, b", {"main.b", "main.c"}),
        ("with recursive n as (select 1 union all from n) from n", set()),
        ("select (with calls as (select 1) from calls) from warehouse.main.Calls", {"main.calls"}),
        ("select 'from calls', cohorts from raw.records -- join variants", {"raw.records"}),
        ("from query_table('calls'), query('select 1 from samples')", {"main.calls", "main.samples"}),
        ("pivot (from calls) on gene using count(*)", {"main.calls"}),
        (
            "create macro a(x) as (select max(pos) from calls);\ncreate macro b() as table from samples",
            {"main.calls", "main.samples"},
        ),
    ],
)
def test_the_relations_that_sql_reads(sql, names):
    [found] = references(duckdb.connect(), [sql])
    assert {name for name in found.names if not name.endswith("()")} - {"main.select"} == names


def test_our_own_sql_is_plain_enough_to_be_read_without_the_parser(empty):
    with somaticsql.connect(empty.folder) as db:
        known = project_graph(db, read_project(empty.folder), []).makers.keys()
        models = [model for model in read_models() if model.kind != "query"]
        for model, parsed in zip(models, references(db, [model.sql for model in models]), strict=True):
            assert plain_references(model.sql).names & known - {model.name} == parsed.names & known, model.name


def test_a_users_model_may_have_any_name_that_is_not_public(project):
    names = ["ranked", "candidates", "selection", "lines", "inserted", "records", "targets", "chosen", "background"]
    for name in names:
        project.write(f"sql/{name}.sql", "with variants as (from variants) select variant_id, pos from variants")
    project.add("a.maf", trainable_maf(1, 400)).save(features={"models": names}, audit={"resamples": 20})
    project.write("sql/results.sql", "select count(*) as n from model_metrics, (from candidates limit 1)")
    somaticsql.train(project.folder)
    assert project.value("from results") == project.value("select count(*) from model_metrics") > 0
    found = somaticsql.export(project.folder, sql="select variant_id from chosen", features="models")
    assert all(found[f"{name}_pos"].equals(found["pos"].cast(found[f"{name}_pos"].dtype)) for name in names)

    project.write("a.maf", trainable_maf(2, 400))
    assert project.build().value("from results") == 0


def test_a_file_that_a_model_reads_lies_in_the_project_and_is_watched(project, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    duckdb.sql("copy (select 0 as n) to 'n.csv'")
    project.write("n.csv", "n\n1\n")
    project.write("more/a.csv", "n\n10\n")
    project.write("n (1)", "n\n0\n")
    parts = "from 'n.csv' union all from read_csv('more/*.csv') union all from read_csv('n (1)')"
    project.write("sql/mine.sql", f"select sum(n) from ({parts})")
    assert project.with_calls(("a",)).value("from mine") == 11
    for name, total in [("n.csv", 12), ("more/b.csv", 14), ("n (1)", 16)]:
        project.write(name, "n\n2\n")
        assert f"model's file {name}" in project.cli("status").stdout
        project.cli("train")
        assert project.value("from mine") == total


def test_a_model_waits_for_what_a_view_made_by_hand_reads(project):
    with duckdb.connect(project.with_calls(("a",)).folder / "warehouse.duckdb") as db:
        db.execute("create view by_hand as select n_profiled from cohorts where cohort = 'late'")
    project.write("sql/a.sql", "from by_hand")
    project.write("sql/cohorts/late.sql", "select donor_id from donors")
    assert project.build().value("from a") == 1


def test_a_benchmark_is_known_to_rest_on_counts_however_it_reads_them(project):
    with duckdb.connect(project.with_calls(("a",)).folder / "warehouse.duckdb") as db:
        db.execute("create macro by_hand() as table from protein_change_counts")
    project.write("sql/upper.sql", "CREATE MACRO one() AS 1;\nCREATE MACRO upper_case() AS TABLE FROM range(1), calls;")
    project.write("sql/default.sql", "create macro by_default(name := 'calls') as table from query_table(name)")
    ways = ["by_hand()", "upper_case()", "by_default()", "query('from range(1), calls')", "query_table('ca' || 'lls')"]
    ways += ["(pivot calls on chrom using count(*) group by gene, protein_change)", "query_table('labels')"]
    for number, way in enumerate(ways):
        project.write(f"sql/benchmarks/b{number}.sql", f"select gene, protein_change, true as is_driver from {way}")
    found = project.build().values("select benchmark from raw.benchmark_files where not is_from_counts")
    assert found == ["b6"]


def test_a_model_of_the_history_has_the_present_run(project):
    project.write("sql/mine.sql", "select (select max(run) from runs) as run, count(*) as n from changes")
    project.write("sql/wide.sql", "pivot donor_counts on cancer_type using sum(n_donors) group by dataset")
    project.with_calls(("a",)).add("more.maf", maf(("b",)), cancer_type="LUAD").build()
    assert project.rows("from mine") == [(2, project.value("select count(*) from changes"))]
    assert project.rows("select luad, skcm from wide") == [(1, 1)]


def test_a_file_holds_macros_or_a_select_and_never_both(project):
    project.write("sql/both.sql", "create macro one() as 1;\nselect one()")
    assert "or else only macros" in project.add("a.maf", maf(("a",))).refusal()


def test_only_what_rests_on_a_change_is_built_again(project):
    with duckdb.connect(project.with_calls(("a",), ("b",)).folder / "warehouse.duckdb") as db:
        db.execute("comment on table samples is 'untouched'; comment on table gene_names is 'untouched'")
    untouched = "select table_name from duckdb_tables() where comment = 'untouched' order by all"
    assert project.build(title="Another").values(untouched) == ["gene_names", "samples"]
    assert project.add("more.maf", maf(("c",))).build().values(untouched) == ["gene_names"]
