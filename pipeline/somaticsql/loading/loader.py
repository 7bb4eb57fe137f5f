"""Load each file into the raw tables, and count its lines."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from duckdb import DuckDBPyConnection

from somaticsql.database.connection import column, insert
from somaticsql.database.models import Runner
from somaticsql.errors import InputError, suggestion
from somaticsql.loading import cells, vcf
from somaticsql.loading.inputs import Input
from somaticsql.loading.lines import Numbering, ahead, streaming
from somaticsql.loading.names import sample_names
from somaticsql.loading.reference import load_reference
from somaticsql.loading.statement import reading_statement
from somaticsql.loading.text import blocks
from somaticsql.progress import Advance, progress
from somaticsql.project.settings import Project

READER_MACROS = ["cell", "chromosome", "protein_change_of", "effects", "has_allele"]
Files = dict[int, Input]  # by file_id


def load(runner: Runner, project: Project, inputs: list[Input], build: str | None) -> None:
    db = runner.db
    runner.build(*READER_MACROS)
    _check_consequences(db, inputs)
    files = dict(enumerate(inputs, 1))
    variants = {file_id: found for file_id, found in files.items() if found.format.kind == "variants"}
    tables = {file_id: found for file_id, found in files.items() if file_id not in variants}
    with progress("Loading", sum(found.path.stat().st_size for found in inputs)) as advance:
        # Tables go first: a sample sheet can say which columns of a VCF are normals.
        insert(db, "raw_files", [_describe(file_id, found) for file_id, found in tables.items()])
        _read(db, tables, "raw_rows", [], advance)
        runner.build("listed_normals", "maf_classes")
        normals = set(column(db, "select sample_id from listed_normals"))
        names = sample_names([found.path for found in variants.values()])
        described = [
            _describe(file_id, found) | _describe_variants(found, names[found.path], normals, build)
            for file_id, found in variants.items()
        ]
        insert(db, "raw_files", described)
        _read(db, variants, "raw_records", ["alleles", *load_reference(db, project, build), "records"], advance)


def _check_consequences(db: DuckDBPyConnection, inputs: list[Input]) -> None:
    known = column(db, "select unnest(enum_range(null::so_term))")
    for term in {found.source.consequence for found in inputs} - {None, *known}:
        raise InputError(f"`consequence` cannot be '{term}'. {suggestion(str(term), known)}")


def _describe(file_id: int, found: Input) -> dict[str, Any]:
    with found.path.open("rb") as file:
        checksum = hashlib.file_digest(file, "sha256").hexdigest()
    source = found.source
    return {
        "file_id": file_id,
        "source": found.name,
        "file": found.label,
        "format": found.format.name,
        "kind": found.format.kind,
        "sha256": checksum,
        "n_bytes": found.path.stat().st_size,
        "columns": found.header.layout.columns,
        "preamble": found.meta,
        "dataset": source.dataset,
        "cancer_type": source.cancer_type,
        "panel": source.panel,
        "allow_rejected": source.allow_rejected,
    }


def _describe_variants(found: Input, sample: str, normals: set[str], build: str | None) -> dict[str, Any]:
    source, layout = found.source, found.header.layout
    tag, subfields = found.annotation
    has_calls = found.format.name == "vcf"
    tumours = vcf.find_tumours(found.path, found.meta, layout.columns, source.normals, normals) if has_calls else []
    counts_only = "n_donors" in layout.found and not layout.found.keys() & {"sample", "donor"}
    return {
        "build": found.build or build,
        "is_build_declared": source.build is not None,
        "warehouse_build": build,
        "keep": source.keep,
        "assay": source.assay,
        "accept_filters": [name.lower() for name in source.accept_filters],
        "is_aggregated": counts_only or found.format.name == "icgc_vcf",
        "default_sample": sample,
        "default_consequence": source.consequence or found.format.defaults.get("consequence"),
        "tumours": [asdict(tumour) for tumour in tumours],
        "annotation_tag": tag,
        "subfields": subfields,
    }


def _read(db: DuckDBPyConnection, files: Files, table: str, stages: list[str], advance: Advance) -> None:
    """Rows depend only on their own file, but files that are read alike share a statement, planned once."""
    alike: dict[str, Files] = defaultdict(dict)
    for file_id, found in files.items():
        alike[found.reading][file_id] = found
    coding = column(db, "select coding_pattern()")[0]
    numberings = {file_id: _numbering(file_id, found, coding) for file_id, found in files.items()}
    for group in alike.values():
        file_id, first = next(iter(group.items()))
        # As constants, the settings let DuckDB drop every branch that does not apply.
        db.execute("set variable file = (select raw_files from raw_files where file_id = ?)", [file_id])
        statement = reading_statement(first.header.layout, [first.format.reader, *stages])
        text = ahead((n, block) for n, found in group.items() for block in _body(found, advance))
        with streaming(db, (numberings[n].lines(block) for n, block in text)):
            db.execute(f"insert into {table} by name {statement}")
    counts = [{"file_id": n, "n_lines": at.n_lines, "n_screened": at.n_screened} for n, at in numberings.items()]
    insert(db, "raw_line_counts", counts)


def _numbering(file_id: int, found: Input, coding: str) -> Numbering:
    # Only counts can be screened unread: in a file of calls, any line can name a donor.
    screens = {"missense": "missense", "coding": coding} if found.format.name == "icgc_vcf" else {}
    mark = coding if found.is_vcf else None
    return Numbering(file_id, found.path, found.header.line + 1, screens.get(found.source.keep), mark)


def _body(found: Input, advance: Advance) -> Iterator[bytes]:
    """The lines below the header, as tab-separated cells."""
    layout, n_above = found.header.layout, found.header.line
    before = found.path.stat()
    for block in blocks(found.path, advance=advance):
        if n_above:
            *above, block = block.split(b"\n", n_above)
            n_above -= len(above)
        if block and not n_above:
            yield cells.as_tabs(block, layout.separator, len(layout.columns))
    after = found.path.stat()
    if (before.st_size, before.st_mtime_ns) != (after.st_size, after.st_mtime_ns):
        raise InputError(f"{found.label} changed while it was being read. Try again when it is complete.")
