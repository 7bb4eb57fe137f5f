"""Load each file into the raw tables, and count its lines."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any

from duckdb import DuckDBPyConnection

from somaticsql.database.connection import column, insert
from somaticsql.database.models import Runner
from somaticsql.errors import InputError, suggestion
from somaticsql.loading import cells, vcf
from somaticsql.loading.formats import Format
from somaticsql.loading.inputs import Input
from somaticsql.loading.lines import Numbering, streaming
from somaticsql.loading.names import sample_names
from somaticsql.loading.reference import load_reference
from somaticsql.loading.statement import reading_statement
from somaticsql.loading.text import blocks
from somaticsql.parallel import ahead
from somaticsql.progress import Advance, progress
from somaticsql.project.settings import Project

READER_MACROS = ["cell", "chromosome", "protein_change_of", "effects", "has_allele", "coding_effects"]
Files = dict[int, Input]  # by file_id


def load(runner: Runner, project: Project, inputs: list[Input], build: str | None) -> None:
    """Load in the order in which the kinds of file inform each other."""
    db = runner.db
    runner.build(*READER_MACROS, "maf_classes")
    _check_consequences(db, inputs)
    files = dict(enumerate(inputs, 1))
    placing = ["alleles", *load_reference(db, project, build)]

    def having(is_wanted: Callable[[Format], bool]) -> Files:
        return {file_id: found for file_id, found in files.items() if is_wanted(found.format)}

    variants = having(lambda format: format.kind == "variants")
    scores = having(lambda format: format.kind == "scores")
    with progress("Loading", sum(found.path.stat().st_size for found in inputs)) as advance:
        insert(db, "raw_files", [_describe(n, found, build) for n, found in files.items() if n not in variants])
        _read(db, having(lambda format: format.reader == "table"), "raw_rows", [], advance)
        labels = having(lambda format: format.reader == "keyed" and format.kind != "scores")
        _read(db, labels, "raw_rows", [*placing, "keys", "labels"], advance)

        runner.build("listed_normals", "gene_names")
        normals = set(column(db, "select sample_id from listed_normals"))
        names = sample_names([found.path for found in variants.values()])
        described = [
            _describe(n, found, build) | _describe_variants(found, names[found.path], normals)
            for n, found in variants.items()
        ]
        insert(db, "raw_files", described)
        annotating = ["annotate"] if project.settings.resources.gene_model else []
        _read(db, variants, "raw_records", [*placing, *annotating, "records"], advance)

        if scores:
            runner.build("labelled_residues", "labelled_alleles", "uniprot_genes")
            if runner.models["scores"] in runner.built:
                raise InputError("A benchmark or cohort cannot use `scores`: they decide which scores are loaded.")
            _read(db, scores, "raw_rows", [*placing, "keys", "scores"], advance)


def _check_consequences(db: DuckDBPyConnection, inputs: list[Input]) -> None:
    known = column(db, "select unnest(enum_range(null::so_term))")
    for term in {found.source.consequence for found in inputs} - {None, *known}:
        raise InputError(f"`consequence` cannot be '{term}'. {suggestion(str(term), known)}")


def _describe(file_id: int, found: Input, build: str | None) -> dict[str, Any]:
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
        "build": found.build or build,
        "is_build_declared": source.build is not None,
        "warehouse_build": build,
        "keep": "needed" if found.format.kind == "scores" else source.keep,
        "score_columns": [{"predictor": name, "position": at} for name, at in found.score_columns.items()],
        "lower_is_worse": source.lower_is_worse,
        "is_ranked": "" in found.score_columns and "rank" in found.header.layout.columns[found.score_columns[""] - 1].lower(),
    }


def _describe_variants(found: Input, sample: str, normals: set[str]) -> dict[str, Any]:
    source, layout = found.source, found.header.layout
    tag, subfields = found.annotation
    has_calls = found.format.name == "vcf"
    tumours = vcf.find_tumours(found.path, found.meta, layout.columns, source.normals, normals) if has_calls else []
    counts_only = "n_donors" in layout.found and not layout.found.keys() & {"sample", "donor"}
    return {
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
        if first.format.kind == "scores":  # its reader stores only the lines that are needed
            stored = dict(db.execute("select file_id, count(*) from raw_rows group by file_id").fetchall())
            for n in group:
                numberings[n].n_screened = numberings[n].n_lines - stored.get(n, 0)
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
