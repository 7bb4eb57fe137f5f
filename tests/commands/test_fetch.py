"""Downloads, against a server on loopback."""

import io
import shutil
import threading
import tomllib
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from support import maf

CHAIN = "GRCh37_to_GRCh38.chain.gz"


class Files(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.ranges.append(self.headers["Range"])
        if (content := server.files.get(self.path[1:])) is None:
            return self.send_error(404)
        tag = f'"{hash(content)}"'
        start = int(self.headers["Range"][6:-1]) if self.headers["If-Range"] == tag else 0
        self.send_response(206 if start else 200)
        self.send_header("ETag", tag)
        self.send_header("Content-Length", len(content) - start)
        self.end_headers()
        self.wfile.write(content[start : server.cut_at])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Files) as server:
        server.files, server.ranges, server.cut_at = {}, [], None
        monkeypatch.setenv("SOMATICSQL_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("SOMATICSQL_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def settings(project):
    return tomllib.loads((project.folder / "somaticsql.toml").read_text())


@pytest.mark.parametrize("second", [b"0123456789", b"a new file"])
def test_a_broken_download_resumes_unless_the_file_changed(project, server, second):
    server.files[CHAIN], server.cut_at = b"0123456789", 4
    assert project.cli("fetch", "chain").exit_code == 1
    assert not (project.folder / "somaticsql.toml").exists()
    server.files[CHAIN], server.cut_at = second, None
    assert project.cli("fetch", "chain").exit_code == project.cli("fetch", "chain").exit_code == 0
    assert (project.folder / settings(project)["resources"]["chain"]).read_bytes() == second
    assert server.ranges == [None, "bytes=4-"]


def test_a_wrong_checksum_is_discarded(project, server):
    server.files["QueryTable.dat"] = b"not the table"
    result = project.cli("fetch", "dna_shape")
    assert "GPL-2" in result.stdout
    assert "wrong checksum" in result.stderr
    assert not list(project.folder.rglob("QueryTable*"))


def test_sources_and_tracks_join_the_project_file(project, server):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as files:
        files.writestr("README", "hello")
        files.writestr("../catalog_of_validated_oncogenic_mutations.tsv", "labels")
    server.files = {
        "catalog_of_validated_oncogenic_mutations_20180116.zip": archive.getvalue(),
        "hg38.phyloP4way.bw": b"x",
    }
    project.write("somaticsql.toml", '# mine\n[[source]]\npath = "a.maf"\n\n[resources]\n\n[train]\nseed = 1\n')
    for _ in range(2):
        assert project.cli("fetch", "cgi", "phyloP4way").exit_code == 0
    mine, fetched = settings(project)["source"]
    assert (mine["path"], (project.folder / fetched["path"]).read_text()) == ("a.maf", "labels")
    assert list(settings(project)["resources"]["tracks"]) == ["phyloP4way"]
    assert (project.folder / "somaticsql.toml").read_text().startswith("# mine")


def test_the_list_and_a_wrong_name_download_nothing(project, server):
    assert "starter" in project.cli("fetch", "--list").stdout
    assert "Did you mean 'humsavar'?" in project.cli("fetch", "humsvar").stderr
    assert server.ranges == []


def test_a_study_is_kept_whole(project, server):
    project.write("x_2020/meta_study.txt", "type_of_cancer: luad\ncancer_study_identifier: x_2020\n")
    project.write("x_2020/data_mutations.txt", maf(("s1",)))
    project.write("x_2020/data_clinical_sample.txt", "SAMPLE_ID\tPATIENT_ID\ns1\tp1\ns2\tp2\n")
    packed = shutil.make_archive(project.folder / "packed", "gztar", project.folder, "x_2020")
    server.files["x_2020.tar.gz"] = (project.folder / packed).read_bytes()
    assert project.cli("fetch", "cbioportal:x_2020").exit_code == project.cli("build").exit_code == 0
    assert project.rows("select cancer_type, n_donors, n_profiled from donor_counts") == [("LUAD", 1, 2)]
