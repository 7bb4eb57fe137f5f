"""Load a file to be scored into a warehouse of its own, through the usual readers."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from duckdb import DuckDBPyConnection
from msgspec.structs import replace

from somaticsql.database import tables
from somaticsql.database.connection import insert, limit_memory, open_database
from somaticsql.errors import InputError
from somaticsql.loading.survey import first_input
from somaticsql.project.files import unpacking_folder
from somaticsql.project.fingerprint import take_fingerprint
from somaticsql.project.paths import resource_files
from somaticsql.project.settings import Project, Resources, Settings, Source
from somaticsql.reference.opening import plain_genome
from somaticsql.updating.state import state_of
from somaticsql.updating.work import Work


@contextmanager
def loaded(
    warehouse: DuckDBPyConnection, project: Project, file: Path, build: str | None, target_build: str | None
) -> Iterator[tuple[Project, DuckDBPyConnection]]:
    """A project for the file, with the other's resources, and its warehouse."""
    with TemporaryDirectory() as scratch:
        files = {name: str(path) for name, path in resource_files(project).items() if name != "proteins"}
        files |= {"genome": str(plain_genome(project))} if "genome" in files else {}
        tracks = {name.removeprefix("track "): files.pop(name) for name in list(files) if name.startswith("track ")}
        source = _source(project, file, build, target_build)
        settings = Settings(
            build=target_build,
            memory=project.settings.memory,
            source=[source],
            caller=project.settings.caller,
            words=project.settings.words,
            resources=Resources(**files, tracks=tracks),
        )
        own = Project(Path(scratch), settings)
        with open_database(own.folder / "asked.duckdb", writable=True) as db:
            limit_memory(db, settings.memory, own.folder / "asked.duckdb")
            tables.start_anew(db)
            fingerprint = take_fingerprint(own)
            changed = set(fingerprint.parts)
            if "gene_model" in files and "resource gene_model" not in state_of(warehouse).changes(fingerprint):
                insert(db, "raw.coding_transcripts", warehouse.sql("from raw.coding_transcripts").to_arrow_table())
                changed -= {"resource genome", "resource gene_model"}
            with unpacking_folder(own.folder) as unpacked:
                work = Work(db, own, fingerprint, unpacked, changed_parts=changed)
                work.runner.run(takewhile(lambda node: node.stage == "build", work.graph.in_order()), ["build"])
            yield Project(own.folder, replace(settings, features=project.settings.features)), db


def _source(project: Project, file: Path, build: str | None, target_build: str | None) -> Source:
    if not file.is_file():
        raise InputError(f"{file}: no such file.")
    source = Source(str(file.absolute()), build=build, ignore_samples=True, cancer_type="ANY", columns={"status": ""})
    found = first_input(project, source, is_alone=True)
    if found.format.kind != "variants":
        has_alleles = "alt" in found.header.layout.found
        source = replace(source, format="variant_table" if has_alleles else "variant_genes")
    return replace(source, build=build or (None if found.build else target_build))
