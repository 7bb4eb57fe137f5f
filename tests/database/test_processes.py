"""Nothing is lost, tried with real processes. SOMATICSQL_KILLS=100 runs the long form of the first test."""

import json
import os
import random
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager

import duckdb
import pytest
from distributed import Client, LocalCluster
from filelock import FileLock

import somaticsql
from somaticsql.database.writing import rewriting
from somaticsql.project.settings import read_project
from support import COMMAND, Workspace, maf, trainable_maf

RESULTS = ["model_metrics", "model_predictions", "calls", "load_summary", "donor_counts"]
resource = pytest.importorskip("resource", reason="these tests need POSIX")


def started(project, *arguments, **options):
    return subprocess.Popen(
        [*COMMAND, "-C", project.folder, *arguments],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        **options,
    )


def results(project):
    return [project.rows(f"from {name} order by all") for name in RESULTS]


def assert_whole(project):
    assert (project.folder / "report.html").read_text().rstrip().endswith("</html>")
    record = json.loads((project.folder / "models" / project.value("select file from saved_models")).read_text())
    assert all(
        (project.folder / "models" / record[part]).stat().st_size for part in ("booster_file", "background_file")
    )


def debris(project):
    return [path.name for path in project.folder.rglob("*") if path.suffix == ".partial" or path.name == "aside"]


def test_a_kill_at_any_moment(project):
    versions = [trainable_maf(seed, 400) for seed in (1, 2)]
    project.add("a.maf").save(audit={"resamples": 20})
    expected = []
    for calls in versions:
        project.write("a.maf", calls)
        start = time.monotonic()
        assert started(project, "run").wait() == 0
        seconds = time.monotonic() - start
        expected.append(results(project))
    draw = random.Random(0)
    for _ in range(int(os.environ.get("SOMATICSQL_KILLS", 4))):
        project.write("a.maf", versions[1 - expected.index(results(project))])
        process = started(project, "run")
        time.sleep(draw.uniform(0.1, 1.05) * seconds)
        process.kill()
        process.wait()
        assert results(project) in expected
        assert_whole(project)
    project.write("a.maf", versions[0])
    assert started(project, "run").wait() == 0
    assert (results(project), debris(project), len(list((project.folder / "models").iterdir()))) == (
        expected[0],
        [],
        3,
    )
    assert not somaticsql.status(project.folder)["steps"]["is_stale"].any()


@pytest.mark.parametrize("room", [0, 1.02])
def test_a_full_disk(project, room):
    """A limit on the size of files makes writes fail: while the warehouse is copied, or after."""
    somaticsql.run(project.add("a.maf", trainable_maf(1, 400)).save(audit={"resamples": 20}).folder)
    before, limit = (
        results(project),
        int(room * (project.folder / "warehouse.duckdb").stat().st_size) + 10_000,
    )
    project.write("a.maf", trainable_maf(2, 60_000))

    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    process = started(project, "run", preexec_fn=fill_disk)
    message = process.communicate()[1]
    assert (process.returncode, "Traceback" in message, "File too large" in message) == (1, False, True), message
    assert (results(project), debris(project)) == (before, [])
    assert_whole(project)


def test_a_source_that_is_still_being_written(project):
    project.with_calls(("a",))
    process = started(project, "build")
    while process.poll() is None:
        with (project.folder / "calls.maf").open("a") as file:
            file.write(maf(("b",)).split("\n", 1)[1])
        time.sleep(0.01)
    assert (process.returncode, "changed while it was being read" in process.stderr.read()) == (2, True)
    assert project.value("select count(*) from calls") == 1


@contextmanager
def notebook(project, read_only=False):
    """Another process with the warehouse open. Gives a function that runs SQL there, and kills it at the end."""
    program = f"""
import duckdb, sys
db = duckdb.connect("warehouse.duckdb", read_only={read_only})
for sql in sys.stdin:
    print(db.execute(sql).fetchall(), flush=True)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program], cwd=project.folder, **pipes) as process:

        def ask(sql):
            print(sql, file=process.stdin, flush=True)
            return process.stdout.readline().strip()

        try:
            ask("select 1")
            yield ask
        finally:
            process.kill()


def test_a_reader_neither_blocks_a_rebuild_nor_breaks(project):
    with notebook(project.with_calls(("a",)), read_only=True) as ask:
        project.write("calls.maf", maf(("a",), ("b",)))
        assert project.cli("run").exit_code == 0
        assert ask("select count(*) from calls") == "[(1,)]"
    assert project.value("select count(*) from calls") == 2


def test_a_writer_stops_a_rebuild_and_loses_nothing_when_killed(project):
    with notebook(project.with_calls(("a",))) as ask:
        project.write("calls.maf", maf(("a",), ("b",)))
        assert "is open for writing in" in project.refusal()
        ask("create table mine as select 7 as seven")
    assert (project.folder / "warehouse.duckdb.wal").exists()
    assert project.build().rows("select seven, count(*) from mine, calls group by all") == [(7, 2)]


def test_a_writer_that_comes_during_a_rebuild_stops_its_commit(project):
    project.with_calls(("a",))
    with ExitStack() as later:
        with pytest.raises(somaticsql.InputError, match="open for writing"), rewriting(read_project(project.folder)):
            ask = later.enter_context(notebook(project))
        ask("create table mine as select 7 as seven")
    assert project.value("from mine") == 7


def test_a_writer_in_the_same_process_stops_a_rebuild(project):
    with duckdb.connect(project.with_calls(("a",)).folder / "warehouse.duckdb"):
        assert "open for writing in this program" in project.refusal()


@pytest.mark.parametrize("is_removed", [False, True])
def test_the_log_of_an_earlier_file_is_set_aside(project, is_removed):
    with notebook(project.with_calls(("a",))) as ask:
        ask("create table mine as select 7 as seven")
    journal = (project.folder / "warehouse.duckdb.wal").read_bytes()
    project.build().write("warehouse.duckdb.wal", journal)
    if is_removed:
        (project.folder / "warehouse.duckdb").unlink()
    assert project.build().value("select count(*) from calls") == 1
    assert [path.read_bytes() for path in project.folder.glob("*.wal*")] == [journal]


def test_ctrl_c_inside_duckdb_gives_no_traceback(project):
    project.with_calls(("a",))
    interrupted = """
import signal, sys
from somaticsql.cli import main
from somaticsql.database import connection
def slow(db):
    db.execute("set threads = 1")  # DuckDB would wait for another thread to finish this one endless task
    signal.signal(signal.SIGALRM, lambda *_: signal.raise_signal(signal.SIGINT))
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    db.execute("select sum(hash(range)) from range(1_000_000_000_000)").fetchall()
connection._check_format = slow
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
main(["query", "select 1"])
"""
    ended = subprocess.run(
        [sys.executable, "-c", interrupted], cwd=project.folder, capture_output=True, text=True, timeout=60
    )
    assert (ended.returncode, ended.stderr.strip()) == (1, "Aborted!")


def test_a_second_run_says_that_one_is_running(project):
    project.with_calls(("a",))
    with FileLock(project.folder / ".somaticsql" / "lock"):
        process = started(project, "run")
        assert (process.wait(), "Another somaticsql command" in process.stderr.read()) == (2, True)


def test_a_cluster_gives_equal_results_also_when_a_worker_dies(tmp_path):
    def prepared(name):
        project = Workspace(tmp_path / name)
        for n, cancer_type in enumerate("ABC"):
            project.add(f"{cancer_type}.maf", trainable_maf(n, 300, cancer_type), cancer_type=cancer_type)
        return project.save(train={"compare": True}, audit={"resamples": 20})

    local, remote, wounded = map(prepared, ["local", "remote", "wounded"])
    somaticsql.train(local.folder)
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        somaticsql.train(remote.folder, scheduler=cluster.scheduler_address)
        killed = []

        def kill_a_busy_worker():
            pids = client.run(os.getpid)
            for _ in range(6000):
                if busy := [address for address, tasks in client.processing().items() if tasks]:
                    os.kill(pids[busy[0]], signal.SIGKILL)
                    return killed.append(busy[0])
                time.sleep(0.01)

        (killer := threading.Thread(target=kill_a_busy_worker)).start()
        somaticsql.train(wounded.folder, scheduler=cluster.scheduler_address)
        killer.join()
    assert killed
    assert results(local) == results(remote) == results(wounded)
