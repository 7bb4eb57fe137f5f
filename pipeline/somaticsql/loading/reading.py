"""Read files into a raw table."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from duckdb import DuckDBPyConnection

from somaticsql.database.connection import column
from somaticsql.errors import InputError
from somaticsql.folders import read_stage
from somaticsql.loading import callers, cells
from somaticsql.loading.inputs import Input
from somaticsql.loading.lines import Numbering, streaming
from somaticsql.loading.statement import reading_statement
from somaticsql.loading.text import BLOCK_BYTES, blocks
from somaticsql.parallel import ahead
from somaticsql.progress import Advance
from somaticsql.project.settings import Project

# What only a whole file can tell: the stage that settles each of these fields.
SETTLED_AFTER = {"vaf": "vaf_scale", "status": "status_none"}
FEWEST_TRIAL_BYTES = 2**14
Files = dict[int, Input]  # by file_id
LineCounts = dict[int, dict[str, int]]  # n_lines and n_not_stored, likewise


@dataclass
class Trial:
    """A load that only shows what would be decided. It reads the beginning of large files, and refuses less."""

    n_bytes: int | None  # of text, to share among the files; None for all
    cut_sources: set[str] = field(default_factory=set)
    refusals: list[InputError] = field(default_factory=list)


def _stages(found: Input, project: Project) -> list[str]:
    """sql/load/README.md says what each takes and gives."""
    resources, format = project.settings.resources, found.format
    placing = ["alleles", *["liftover"] * bool(resources.chain), *["left_align"] * bool(resources.genome)]
    if format.reader == "table":
        return ["table"]
    if format.kind == "variants":
        return [format.reader, *placing, *["annotate"] * bool(resources.gene_model), "usual_names", "records"]
    return [format.reader, *placing, "keys", "scores" if format.kind == "scores" else "labels"]


def read_files(
    db: DuckDBPyConnection,
    project: Project,
    files: Files,
    files_table: str,
    table: str,
    advance: Advance,
    trial: Trial | None = None,
) -> LineCounts:
    """Rows depend only on their own file, but files that are read alike share a statement, planned once."""
    alike: dict[str, Files] = defaultdict(dict)
    for file_id, found in files.items():
        alike[found.reading][file_id] = found
    coding = column(db, "select coding_pattern()")[0]
    numberings = {file_id: _numbering(file_id, found, coding) for file_id, found in files.items()}

    def body(found: Input) -> Iterator[bytes]:
        if trial and trial.n_bytes and found.format.reader != "table":
            return _beginning(found, max(trial.n_bytes // len(files), FEWEST_TRIAL_BYTES), trial)
        return _body(found, BLOCK_BYTES, advance)

    for group in alike.values():
        file_id, first = next(iter(group.items()))
        # As constants, the settings let DuckDB drop every branch that does not apply.
        db.execute(f"set variable file = (select own from {files_table} as own where file_id = {file_id})")
        if first.caller:
            db.execute(callers.macros(first.caller))
        statement = reading_statement(first.header.layout, _stages(first, project))
        text = ahead((n, block) for n, found in group.items() for block in body(found))
        with streaming(db, (numberings[n].lines(block) for n, block in text)):
            db.execute(f"insert into {table} by name {statement}")
        if first.format.kind == "variants":
            fields = ["vaf"] if first.caller == callers.UNKNOWN else first.header.layout.found
            for name in sorted(SETTLED_AFTER.keys() & fields):
                db.execute(read_stage(SETTLED_AFTER[name]), {"files": list(group)})
        if first.format.kind == "scores":  # its reader stores only the lines that are needed
            stored = dict(db.execute(f"select file_id, count(*) from {table} group by file_id").fetchall())
            for n in group:
                numberings[n].n_not_stored = numberings[n].n_lines - stored.get(n, 0)
    return {n: {"n_lines": at.n_lines, "n_not_stored": at.n_not_stored} for n, at in numberings.items()}


def _numbering(file_id: int, found: Input, coding: str) -> Numbering:
    numbering = Numbering(file_id, found.path, found.header.line + 1)
    if found.format.name == "icgc_vcf":
        # Only lines of counts can be dropped unread: in a file of calls, any line can name a donor.
        numbering.wanted = {"missense": "missense", "coding": coding}.get(found.source.keep)
        numbering.coding = coding
    return numbering


def _body(found: Input, size: int, advance: Advance) -> Iterator[bytes]:
    """The lines below the header, as tab-separated cells."""
    layout, n_above = found.header.layout, found.header.line
    for block in blocks(found.path, size, advance):
        if n_above:
            *above, block = block.split(b"\n", n_above)
            n_above -= len(above)
        if block and not n_above:
            yield cells.as_tabs(block, layout.separator, len(layout.columns))


def _beginning(found: Input, n_bytes: int, trial: Trial) -> Iterator[bytes]:
    for block in _body(found, min(n_bytes, BLOCK_BYTES), lambda _: None):
        if n_bytes <= 0:
            trial.cut_sources.add(found.name)
            return
        n_bytes -= len(block)
        yield block
