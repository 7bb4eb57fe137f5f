"""`run` does only what is stale, and what it leaves equals a clean build."""

import json
import os
import shutil

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import somaticsql
from support import ROOT, Workspace, maf, trainable_maf, vcf

# They tell of the runs themselves, or hold digests of paths.
OF_THE_RUNS = {
    "runs",
    "run_facts",
    "changes",
    "compared_runs",
    "project",
    "build_inputs",
    "step_inputs",
    "built_objects",
}
CONTENTS = {
    "a.maf": [maf(("a", 1, 5), ("b", 1, 5)), maf(("a", 1, 5), ("a", 1, 6), ("c", 2, 9))],
    "b.vcf": [vcf("1 5 . A T,G . PASS ."), vcf("1 5 . A T . weak .", "2 8 . AC A . PASS .")],
    "sheet.csv": ["sample,donor\na,p1\nb,p1\n", "sample,donor\na,p2\nz,p3\n"],
    "labels.csv": [f"gene,protein_change,label\nGENE1,K1M,1\nGENE1,K{n}M,0\n" for n in (2, 3)],
    "scores.csv": [f"gene,protein_change,Mine\nGENE1,K1M,{n}\nGENE1,K2M,0.1\nGENE1,K3M,0.2\n" for n in (0.5, 0.6)],
}


def everything(project):
    tables = project.values("select table_name from duckdb_tables() where database_name = 'warehouse'")
    with somaticsql.connect(project.folder) as db:
        return {
            name: db.sql(f"from {name} order by all").fetchall()
            for name in {*tables, "calls", "donor_counts", "variants"} - OF_THE_RUNS
        }


def steps_of_last_run(project):
    return project.value("select steps from runs order by run desc limit 1")


@settings(max_examples=5)
@given(
    st.lists(
        st.dictionaries(st.sampled_from(list(CONTENTS)), st.integers(0, 1), min_size=1),
        min_size=3,
        max_size=3,
    )
)
def test_any_sequence_of_changes_equals_a_clean_build(tmp_path_factory, states):
    folders = [tmp_path_factory.mktemp(name) for name in ("changed", "clean")]
    for folder, state in [*((folders[0], state) for state in states), (folders[1], states[-1])]:
        project = Workspace(folder)
        for name, version in state.items():
            project.add(name, CONTENTS[name][version], cancer_type="X")
        project.build()
    assert everything(Workspace(folders[0])) == everything(Workspace(folders[1]))


def test_only_what_is_stale_is_done(project):
    project.add("a.maf", trainable_maf(1, 400), cancer_type="A").add(
        "b.maf", trainable_maf(2, 400, "B"), cancer_type="B"
    )
    project.save(
        train={"protocol": "paper", "features": "context", "thresholds": {"A": 1, "B": 1}},
        audit={"resamples": 20},
    )
    assert "read 2 of 2 files" in project.cli("run").stderr
    metrics = project.rows("from model_metrics order by all")

    os.utime(project.folder / "a.maf")
    assert "up to date" in project.cli("run").stderr
    assert project.value("select count(*) from runs") == 1

    project.write("sql/mine.sql", "select 1 as one")
    assert "model sql/mine.sql added" in project.cli("status").stdout
    assert "read 0 of 2 files" in project.cli("run").stderr
    assert (steps_of_last_run(project), project.rows("from model_metrics order by all")) == (
        ["build"],
        metrics,
    )

    (project.folder / "report.html").unlink()
    assert project.cli("run", "--quiet").output == ""
    assert (project.folder / "report.html").exists()

    model_of_a = project.value("select file from saved_models where cohort = 'A'").replace(".json", "")[:-17]
    before = (project.folder / "b.maf").stat()
    project.write("b.maf", trainable_maf(2, 400, "B").replace("B1\t1\t", "B1\t2\t"))
    os.utime(project.folder / "b.maf", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "read 1 of 2 files" in project.cli("build").stderr
    assert project.rows("from model_metrics") == project.rows("from saved_models") == []
    assert not list((project.folder / "models").glob(f"{model_of_a}*"))
    assert "fits had the same inputs" in project.cli("run").stderr
    assert project.rows("from model_metrics where cohort = 'A' order by all") == [
        row for row in metrics if row[1] == "A"
    ]


def test_what_changed_since_the_last_run(project):
    project.with_calls(("a",), ("b", 2, 5))
    project.write("calls.maf", maf(("a",), ("b", 2, 5), ("c", 2, 5)))
    assert project.cli("run").exit_code == 0
    changes = json.loads(project.cli("--json", "status").stdout)["changes"]
    assert {"topic": "donors", "subject": "main SKCM", "before": "2", "after": "3"} in changes
    assert [row["subject"] for row in changes if row["topic"] == "recurrent variant"] == ["main SKCM GENE1 K1M 2:5:A:T"]
    assert "2:5:A:T" in (project.folder / "report.html").read_text()


def test_a_source_that_shrinks_stops_the_run(project):
    project.with_calls(*[("a", 1, pos) for pos in range(1, 90, 3)])
    project.write("calls.maf", maf(("a",)))
    assert "shrunk from 30 lines to 1" in project.cli("run").stderr
    assert project.value("select count(*) from calls") == 30
    assert project.cli("build", "--allow-shrink").exit_code == 0


def test_tables_made_by_hand_are_carried_over(project):
    project.with_calls(("a",))
    with duckdb.connect(project.folder / "warehouse.duckdb") as db:
        db.execute("""create table notes as select variant_id, 'mine' as note from variants;
            create view noted as select note from notes join calls using (variant_id);
            create schema own; create table own.more as select 1 as one; create macro twice(x) as 2 * x;
            update build_inputs set digest = 'older' where part = 'somaticsql version'""")
    project.write("calls.maf", maf(("a",), ("b",)))
    assert project.build().values("from noted") == ["mine", "mine"]
    assert project.value("select twice(one) from own.more") == 2
    project.write("sql/notes.sql", "select 1")
    assert "your own table notes" in project.refusal()


def test_a_newer_format_is_refused(project):
    project.with_calls(("a",))
    with duckdb.connect(project.folder / "warehouse.duckdb") as db:
        db.execute("update warehouse_format set format_version = 99")
    for command in (["run"], ["query", "select 1"], ["report"]):
        assert "format 99, from a newer somaticsql" in project.cli(*command).stderr


@pytest.fixture(params=sorted((ROOT / "tests" / "released").glob("format_*.tar.xz")), ids=lambda path: path.name)
def released(request, tmp_path):
    """A SIMULATED project as a release stored it, with a table made by hand. Never write these files again."""
    shutil.unpack_archive(request.param, tmp_path, filter="data")
    return Workspace(tmp_path)


def test_a_released_project_opens_whole(released):
    assert released.rows("select count(*), count(distinct donor_id) from calls") == [(tsv_rows(released, "a.maf"), 40)]
    assert released.value("select note from my_notes") == "made by hand"
    assert somaticsql.report(released.folder).stat().st_size > 50_000
    record = released.folder / "models" / released.value("select file from saved_models")
    stored = [float(line.split("\t")[1]) for line in (released.folder / "scores.tsv").read_text().splitlines()[1:]]
    scored = somaticsql.predict(released.folder / "a.maf", released.folder, model=record)
    assert scored["recurrence_score"].to_list() == pytest.approx(stored, abs=1e-6)
    released.write("sql/more.sql", "select 1 as one")
    assert released.cli("run").exit_code == 0
    assert released.value("select note from my_notes") == "made by hand"
    assert released.value("select count(*) from runs") > 1


def test_a_newer_model_is_refused(released):
    record = released.folder / "models" / released.value("select file from saved_models")
    record.write_text(json.dumps(json.loads(record.read_text()) | {"format_version": 99}))
    assert (
        "newer somaticsql" in released.cli("predict", released.folder / "a.maf", "-o", released.folder / "x.tsv").stderr
    )


def tsv_rows(project, name):
    return len((project.folder / name).read_text().splitlines()) - 1
