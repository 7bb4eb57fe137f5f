"""What a release stored opens whole. The archives hold SIMULATED projects of 043e9ca. Never write them again."""

import json
import shutil

import duckdb
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import somaticsql
from somaticsql.updating import migration
from support import ROOT, Workspace


def unpacked(name, folder):
    shutil.unpack_archive(ROOT / "tests" / "released" / f"{name}.tar.xz", folder, filter="data")
    return Workspace(folder)


@pytest.fixture
def released(tmp_path):
    """With its source, a recurrence model, and a table made by hand."""
    return unpacked("format_1", tmp_path)


def test_a_released_project_opens_whole(released):
    n_lines = len((released.folder / "a.maf").read_text().splitlines()) - 1
    assert released.rows("select count(*), count(distinct donor_id) from calls") == [(n_lines, 40)]
    assert released.value("select note from my_notes") == "made by hand"
    assert not released.rows("from doubts where note like 'No column of%'")
    assert somaticsql.report(released.folder).stat().st_size > 50_000
    record = released.folder / "models" / released.value("select file from saved_models")
    stored = pl.read_csv(released.folder / "scores.tsv", separator="\t").to_series(1).to_list()
    scored = somaticsql.predict(released.folder / "a.maf", released.folder, model=record)
    assert scored["recurrence_score"].to_list() == pytest.approx(stored, abs=1e-6)
    released.write("sql/more.sql", "select 1 as one")
    assert released.cli("run").exit_code == 0
    assert released.value("select note from my_notes") == "made by hand"
    assert released.value("select count(*) from runs") > 1


def test_every_relation_keeps_its_rows_though_the_sources_are_gone(tmp_path):
    """This one has VCFs, counts, labels, scores, driver models, and SQL models of each kind, one reading a file."""
    project = unpacked("format_1_without_sources", tmp_path)
    shutil.copy(tmp_path / "warehouse.duckdb", tmp_path / "before.duckdb")
    with duckdb.connect(tmp_path / "before.duckdb", read_only=True) as before, somaticsql.connect(tmp_path) as after:
        names = {name for (name,) in before.sql("show tables").fetchall()} & {
            name for (name,) in after.sql("show tables").fetchall()
        }
        assert {"calls", "runs", "changes", "saved_models", "by_hand", "from_a_file", "older", "own"} <= names
        for name in names - {"warehouse_format", "table_rows", "doubts", "protein_change_counts", "hotspots"}:
            columns = [own for own in before.table(name).columns if own in after.table(name).columns]
            sql = "select " + ", ".join(f'"{own}"' for own in columns) + f" from {name} order by all"
            assert_frame_equal(after.sql(sql).pl(), before.sql(sql).pl())
        # These gain a change: its source has no protein column, and takes the name from another.
        for name, n_gained in [("protein_change_counts", 1), ("hotspots", 2)]:
            now, then = ({str(row) for row in db.table(name).fetchall()} for db in (after, before))
            assert (len(now - then), then - now) == (n_gained, set())
    assert project.value("select twice(one) from own_schema.more") == 2
    # The same model sees those donors now too, which moves the scores around their residue a little.
    expected = pl.read_csv(tmp_path / "G1.tsv", separator="\t")["driver_score"]
    moved = (somaticsql.predict(folder=tmp_path, gene="G1")["driver_score"] - expected).abs()
    assert (moved.median() < 1e-6, moved.max() < 0.03) == (True, True)
    assert "older" in somaticsql.report(tmp_path, cohort="older").read_text()


def test_what_users_built_into_our_tables_and_macros_is_kept(released):
    with duckdb.connect(released.folder / "warehouse.duckdb") as db:
        db.execute("""alter table samples add column my_note varchar default 'keep me';
            create table mine (sample varchar, donor as (is_autosome(sample))); insert into mine values ('7');
            create table panels as select 'my own' as panel""")
    assert released.value("from panels_of_format_1") == "my own"
    assert released.values("select distinct my_note from samples_of_format_1") == ["keep me"]
    somaticsql.build(released.folder)
    assert released.value("select donor from mine") is True


def test_a_migration_that_fails_leaves_the_old_file(released, monkeypatch):
    before = (released.folder / "warehouse.duckdb").read_bytes()
    monkeypatch.setitem(migration.SOURCES, "internal.driver_models", "select error('a full disk') as model")
    with pytest.raises(duckdb.Error, match="a full disk"):
        somaticsql.connect(released.folder)
    assert (released.folder / "warehouse.duckdb").read_bytes() == before


def test_a_newer_model_is_refused(released):
    record = released.folder / "models" / released.value("select file from saved_models")
    record.write_text(json.dumps(json.loads(record.read_text()) | {"format_version": 99}))
    result = released.cli("predict", released.folder / "a.maf", "-o", released.folder / "x.tsv")
    assert "newer somaticsql" in result.stderr
