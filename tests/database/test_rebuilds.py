"""`run` does only what is stale, and what it leaves equals a clean build."""

import json
import os
import random
import shutil

import duckdb
import pytest

import somaticsql
from support import Workspace, maf, trainable_maf, vcf

# They tell of the runs themselves.
OF_THE_RUNS = {"main.runs", "internal.run_facts", "raw.project", "raw.recorded_settings", "internal.built"}
CONTENTS = {
    "a.maf": [maf(("a", 1, 5), ("b", 1, 5), ("b", 1, 7)), maf(("a", 1, 5), ("a", 1, 6), ("c", 2, 9))],
    "b.vcf": [vcf("1 5 . A T,G . PASS .", "1 6 . A T . PASS ."), vcf("1 5 . A T . weak .", "2 8 . AC A . PASS .")],
    "c.maf": [maf(("a", 1, 4), ("b", 1, 5, "A", "T", "GENE2")), maf(("d", 1, 5), ("b", 1, 8), panel=["P", "P"])],
    "codon.maf": [maf(("b", 1, pos, "G", "C", "GENE1", "Missense_Mutation", "p.K1N")) for pos in (3, 6)],
    "counts.tsv": [f"chrom\tpos\tref\talt\tn_donors\tconsequence\n1\t5\tA\tT\t{n}\tmissense_variant\n" for n in (2, 3)],
    "sheet.csv": ["sample,donor\na,p1\nb,p1\nc,p1\nd,p4\n", "sample,donor\na,p2\nz,p3\nb,p5\n"],
    "labels.csv": [f"gene,protein_change,label\nGENE1,K1M,1\nGENE1,K{n}M,0\n" for n in (2, 3)],
    "scores.csv": [f"gene,protein_change,Mine\nGENE1,K1M,{n}\nGENE1,K2M,0.1\nGENE1,K3M,0.2\n" for n in (0.5, 0.6)],
    "sql/cohorts/some.sql": [f"select {one}(donor_id) as donor_id from donors" for one in ("min", "max")],
    "sql/mine.sql": ["from donor_counts", "select count(*) as n, (select count(*) from model_metrics) as m from calls"],
    "sql/benchmarks/own.sql": [
        f"select gene, protein_change, {rule} as is_driver from variants" for rule in ("pos = 5", "pos > 5")
    ],
}


def everything(project):
    stored = "select schema_name || '.' || table_name from duckdb_tables() where database_name = 'warehouse'"
    with somaticsql.connect(project.folder) as db:
        names = {*project.values(stored), "calls", "donor_counts", "variants"} - OF_THE_RUNS
        return {name: db.sql(f"from {name} order by all").fetchall() for name in names}


def built_with(folder, versions):
    project = (
        Workspace(folder).add("panel.txt", "GENE1\nGENE9\n", name="P").add("x.maf", maf(("a", 3, 1)), cancer_type="X")
    )
    shutil.rmtree(folder / "sql", ignore_errors=True)
    for name, version in sorted(versions.items()):
        project.write(name, CONTENTS[name][version])
        if not name.startswith("sql"):
            project.add(name, cancer_type="X", build="GRCh38")
    return project.build(is_clean=True)


def steps_of_last_run(project):
    return project.value("select steps from runs order by run desc limit 1")


@pytest.mark.parametrize("seed", range(int(os.environ.get("SOMATICSQL_EDITS", 3))))
def test_any_sequence_of_edits_equals_a_clean_build(tmp_path, seed):
    """Each edit adds, changes or removes a source or a model. SOMATICSQL_EDITS=100 runs the long form."""
    draw = random.Random(seed)
    versions = {name: draw.randrange(2) for name in draw.sample(list(CONTENTS), 6)}
    for _ in range(6):
        name = draw.choice(list(CONTENTS))
        if name in versions and draw.random() < 0.5:
            del versions[name]
        else:
            versions[name] = 1 - versions.get(name, draw.randrange(2))
        edited = built_with(tmp_path / "edited", versions)
    assert everything(edited) == everything(built_with(tmp_path / "clean", versions))


def test_a_files_id_stays_when_others_come_and_go(project):
    ids = "select file_id from calls where sample_id = 'a'"
    before = project.with_calls(("a",)).value(ids)
    project.sources.insert(0, {"path": str(project.write("0.maf", maf(("b",))))})
    assert project.build().value(ids) == before


def test_what_was_edited_or_dropped_by_hand_is_made_anew(project):
    with duckdb.connect(project.with_calls(("a",)).folder / "warehouse.duckdb") as db:
        db.execute("update samples set cancer_type = 'mine'; drop view donors; drop table cohorts")
    assert project.build().rows("select cancer_type, n_profiled from donors, cohorts") == [("SKCM", 1)] * 2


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
            update internal.build_inputs set digest = 'older' where part = 'somaticsql version'""")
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
