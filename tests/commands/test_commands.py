import json

import duckdb
import polars as pl
import pytest

import somaticsql
from support import maf


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda project: (project.folder / "calls.maf").unlink(), "calls.maf: no such file"),
        (
            lambda project: project.write("calls.maf", maf().replace("Start_", "X")),
            "missing column Start_Position",
        ),
        (lambda project: project.write("calls.maf", maf(("a", 1, "?"))), "calls.maf, line 2"),
        (
            lambda project: project.save(train={"treshold": 1}),
            "unknown setting 'treshold'. Did you mean 'thresholds'?",
        ),
        (lambda project: project.save(train={"protocol": "papr"}), "Did you mean 'paper'?"),
        (lambda project: project.save(train={"thresholds": {"SKMC": 1}}), "Did you mean 'SKCM'?"),
        (lambda project: project.save(train={"seed": "x"}), "`train.seed`: Expected `int`"),
        (lambda project: project.write("somaticsql.toml", "build = "), "not valid TOML"),
    ],
)
def test_a_fault_gives_one_message_and_leaves_the_warehouse(project, spoil, message):
    warehouse = project.with_calls(("S1",)).folder / "warehouse.duckdb"
    before = warehouse.read_bytes()
    spoil(project)
    result = project.cli("run")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert warehouse.read_bytes() == before


def test_init_names_the_cancer_type_and_never_overwrites(project):
    path = project.write('data/it\'s "LUAD".maf', maf(("S1",), ("S2",)))
    assert project.cli("init", path).exit_code == 0
    assert project.cli("run").exit_code == 0
    assert project.value("select cancer_type from cancer_types") == 'it\'s "LUAD"'
    assert "exists already" in project.cli("init", path).stderr


def test_query_formats(empty):
    sql = "select variant_id, pos from variants"
    assert empty.cli("query", sql, "--format", "csv").stdout == "variant_id,pos\n1:100:A:T,100\n"
    assert empty.cli("query", sql, "--format", "tsv").stdout == "variant_id\tpos\n1:100:A:T\t100\n"
    assert json.loads(empty.cli("query", sql, "--format", "json").stdout) == [{"variant_id": "1:100:A:T", "pos": 100}]
    assert json.loads(empty.cli("query", f"{sql} limit 0", "--format", "json").stdout) == []
    assert pl.read_parquet(empty.cli("query", sql, "--format", "parquet").stdout_bytes).rows() == [("1:100:A:T", 100)]
    assert "1:100:A:T" in empty.cli("query", sql).stdout
    assert somaticsql.query(sql, empty.folder).rows() == [("1:100:A:T", 100)]


@pytest.mark.parametrize(("sql", "message"), [("drop view calls", "read-only"), ("from varaints", '"variants"')])
def test_bad_sql_is_the_users_fault(empty, sql, message):
    result = empty.cli("query", sql)
    assert result.exit_code == 2
    assert message in result.stderr


def test_every_relation_and_column_has_a_comment(empty):
    uncommented = """
        select name from (
            select table_name as name, comment, database_name from duckdb_tables()
            union all select view_name, comment, database_name from duckdb_views()
            union all select table_name || '.' || column_name, comment, database_name from duckdb_columns()
            where schema_name = 'main'
        ) where database_name = 'warehouse' and coalesce(comment, '') = '' order by name
    """
    assert empty.values(uncommented) == []
    assert len(empty.rows("show tables")) <= 80


def test_a_moved_warehouse_needs_nothing_else(demo, tmp_path):
    moved = tmp_path / "elsewhere.db"
    moved.write_bytes((demo.folder / "warehouse.duckdb").read_bytes())
    with duckdb.connect(moved, read_only=True, config={"enable_external_access": False}) as db:
        counts = {name: len(db.table(name).limit(3).fetchall()) for (name,) in db.sql("show tables").fetchall()}
    assert counts["variants"] == counts["donor_counts"] == counts["model_metrics"] == 3


def test_a_limit_holds_on_every_filtered_view(demo):
    """DuckDB 2.0.1 drops a limit above a left join whose right side a filter proves empty."""
    columns = """select table_name, column_name from duckdb_columns() join duckdb_views() on table_name = view_name
        where not duckdb_views.internal and duckdb_views.schema_name = 'main' and duckdb_columns.schema_name = 'main'
            and data_type in ('VARCHAR', 'BOOLEAN')
            and column_name in ('dataset', 'cancer_type', 'cohort', 'gene', 'sample_id', 'source', 'is_counted')"""
    with somaticsql.connect(demo.folder) as db:
        for view, column in db.sql(columns).fetchall():
            [(value,)] = db.sql(f"select max({column}) from {view}").fetchall()
            assert len(db.execute(f"from {view} where {column} = ? limit 1", [value]).fetchall()) <= 1, (
                view,
                column,
            )


def test_the_demo_says_that_it_is_simulated_and_spares_other_folders(demo, project):
    assert "Simulated data" in (demo.folder / "report.html").read_text()
    project.write("demo/thesis.txt", "mine")
    assert "holds other files" in project.cli("demo").stderr
