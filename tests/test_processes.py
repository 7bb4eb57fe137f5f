"""Nothing is lost, tried with real processes. SOMATICSQL_KILLS=100 runs the long form of the first test."""

import json
import os
import random
import signal
import subprocess
import sys
import threading
import time

import pytest
from distributed import Client, LocalCluster
from filelock import FileLock

import somaticsql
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


@pytest.mark.parametrize("read_only", [True, False])
def test_a_notebook_neither_blocks_a_rebuild_nor_breaks(project, read_only):
    notebook = f"""
import duckdb
db = duckdb.connect("warehouse.duckdb", read_only={read_only})
if not {read_only}:
    db.execute("create table mine as select 7 as seven")
for _ in range(2):
    print(db.sql("select count(*) from calls").fetchall(), flush=True)
    input()
"""
    project.with_calls(("a",))
    with subprocess.Popen(
        [sys.executable, "-c", notebook],
        cwd=project.folder,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        assert process.stdout.readline() == "[(1,)]\n"
        project.write("calls.maf", maf(("a",), ("b",)))
        assert project.cli("run").exit_code == 0
        assert (process.communicate("\n\n")[0], process.returncode) == ("[(1,)]\n", 0)
    assert project.value("select count(*) from calls") == 2
    assert read_only or project.value("from mine") == 7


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
