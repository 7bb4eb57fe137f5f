"""Read a source of variants on a cluster's worker."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from somaticsql.database import tables
from somaticsql.database.connection import insert, literal, open_database
from somaticsql.database.writing import for_writing, work_folder
from somaticsql.loading.reading import Files, LineCounts, read_files
from somaticsql.loading.resources import ready_for_stages
from somaticsql.loading.survey import Survey
from somaticsql.loading.words import Vocabularies
from somaticsql.project.fingerprint import Fingerprint
from somaticsql.project.settings import Project
from somaticsql.updating.work import Work


@dataclass(frozen=True)
class RemoteJob:
    project: Project
    build: str | None
    files: Files
    described: list[dict[str, Any]]  # their rows of raw.variant_files


def read_remotely(job: RemoteJob) -> tuple[Path, LineCounts]:
    """Read the files into a database of the worker's own, and leave their records as Parquet."""
    path = work_folder(job.project) / f"{os.urandom(8).hex()}.parquet"
    with open_database(path.with_suffix(".duckdb"), writable=True) as db:
        for_writing(db, job.project)
        tables.start_anew(db)
        work = Work(db, job.project, Fingerprint({}, {}), path.parent, changed_parts={"chain", "gene_model"})
        work.survey = Survey(Vocabularies(job.project.settings.words), build=job.build)
        read = work.graph.inputs(*work.graph.makers["raw.records"])
        needed = [node for node in read if node.kind != "table" or node.name == "internal.coding_bins"]
        work.runner.run(work.graph.in_order(needed), ["build"])
        insert(db, "raw.variant_files", job.described)
        with ready_for_stages(db, job.project):
            counts = read_files(db, job.project, job.files, "raw.variant_files", "raw.records", lambda _: None)
        db.execute(f"copy raw.records to {literal(str(path))} (format parquet, compression zstd)")
    path.with_suffix(".duckdb").unlink()
    return path, counts
