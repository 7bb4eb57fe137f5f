import duckdb
import pytest
from hypothesis import HealthCheck, settings

import somaticsql
from support import Workspace, shared

settings.register_profile("quick", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests run side by side. Those that share a costly fixture go to one worker, so that it is made once."""
    for item in items:
        shared_by = next((name for name in ("gdc", "demo") if name in item.fixturenames), item.module.__name__)
        item.add_marker(pytest.mark.xdist_group(shared_by))


@pytest.fixture(scope="session", autouse=True)
def starting_warehouse(tmp_path_factory):
    path = Workspace(tmp_path_factory.mktemp("start")).add("start.txt", "TP53\n").build().folder / "warehouse.duckdb"
    with duckdb.connect(path) as db:
        db.execute("delete from runs; delete from internal.run_facts")
    Workspace.start = path.read_bytes()


@pytest.fixture
def project(tmp_path):
    return Workspace(tmp_path)


@pytest.fixture(scope="session")
def gdc(tmp_path_factory):
    """The eight GDC cohorts, with labels, a gene list and the shape table, set up as a user would."""
    folder = tmp_path_factory.mktemp("gdc")
    others = [
        *shared("labels").glob("[ch]*[vz]"),
        shared("genes/vogelstein_tsgs.txt"),
        shared("features/QueryTable.dat"),
    ]
    somaticsql.init([*sorted(shared("tcga_gdc").glob("*.maf.gz")), *others], folder)
    Workspace(folder).set_train("compare = true\nbenchmarks = []")
    somaticsql.run(folder)
    return Workspace(folder)


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    somaticsql.demo(folder)
    return Workspace(folder)


@pytest.fixture(scope="session")
def empty(tmp_path_factory):
    """A warehouse with one call, for trying macros."""
    return Workspace(tmp_path_factory.mktemp("empty")).with_calls(("S1", 1, 100, "A", "T"))
