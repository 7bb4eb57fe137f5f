"""The steps that bring the raw tables in line with the sources, reading only the files whose rows would differ."""

import glob
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection

from somaticsql.database.connection import column, insert, rows
from somaticsql.errors import InputError, suggestion
from somaticsql.loading import resources
from somaticsql.loading.description import describe, describe_scores, describe_variants
from somaticsql.loading.inputs import Input
from somaticsql.loading.names import original_subject, source_name
from somaticsql.loading.reading import Files, LineCounts, read_files
from somaticsql.loading.samples import Samples, is_only_normals, name_samples
from somaticsql.loading.words import TERMS
from somaticsql.progress import Advance, progress
from somaticsql.project.fingerprint import digest
from somaticsql.updating.work import Work

# Settings that only the models read, so that changing one reads no file again.
NOT_READ = {"source", "file", "dataset", "cancer_type", "panel", "assay", "allow_rejected", "default_sample", "donor"}
MOST_FILES = 200_000  # of each of the three kinds
WHAT_READING_USES = ("resource chain", "resource genome", "resource gene_model", "setting caller", "setting words")
WHAT_SCORES_SERVE = """
    select (
        (select bit_xor(hash(gene, list_sort(residues))) from internal.labelled_residues),
        (select bit_xor(hash(label_id, variant_id)) from internal.labelled_alleles),
        (select bit_xor(hash(accession, gene)) from internal.uniprot_genes),
        (select bit_xor(hash(written, gene)) from gene_names),
        (select bit_xor(distinct hash(variant_id)) from raw.records where is_coding(consequence))
    )
"""


@dataclass(frozen=True)
class Target:
    number: int  # the last two bits of its files' ids, which keeps the ids of all kinds apart
    files: str
    lines: str


TABLES = Target(0, "raw.table_files", "raw.table_lines")
CALLS = Target(1, "raw.variant_files", "raw.records")
SCORES = Target(2, "raw.score_files", "raw.score_lines")


def load_resources(db: DuckDBPyConnection, work: Work) -> None:
    db.execute("delete from raw.warehouse_build")
    insert(db, "raw.warehouse_build", [{"build": work.survey.build}])
    resources.store(db, work.project, {name.removeprefix("resource ") for name in work.changed_parts})


def load_tables(db: DuckDBPyConnection, work: Work) -> None:
    inputs = [found for found in work.survey.inputs if found.format.kind not in ("variants", "scores")]
    _load(db, work, TABLES, inputs, [_described(work, found) for found in inputs])


def load_calls(db: DuckDBPyConnection, work: Work) -> None:
    survey = work.survey
    for term in {found.source.consequence for found in survey.inputs} - {None, *TERMS}:
        raise InputError(f"`consequence` cannot be '{term}'. {suggestion(str(term), TERMS)}")
    survey.pass_over(_copies(work))
    samples = _named_samples(db, work)
    inputs = [found for found in survey.inputs if found.format.kind == "variants"]
    described = [
        _described(work, found) | describe_variants(found, samples[found.source.dataset, found.label])
        for found in inputs
    ]
    _load(db, work, CALLS, inputs, described)
    db.execute("delete from passed_over_files")
    passed_over = [{"source": source_name(one), "file": one.label, "reason": one.why_not} for one in survey.passed_over]
    insert(db, "passed_over_files", passed_over)


def load_scores(db: DuckDBPyConnection, work: Work) -> None:
    inputs = [found for found in work.survey.inputs if found.format.kind == "scores"]
    described = [_described(work, found) | describe_scores(found) for found in inputs]
    _load(db, work, SCORES, inputs, described, column(db, WHAT_SCORES_SERVE) if inputs else None)


def _described(work: Work, found: Input) -> dict[str, Any]:
    return describe(found, work.fingerprint.checksum(found.path), work.survey.build)


def _copies(work: Work) -> dict[str, str]:
    """Files of calls that repeat another's bytes under its name, or a copy's. A check refuses any other repeats."""
    originals: dict[object, str] = {}
    copies = {}
    for found in sorted(work.survey.inputs, key=lambda found: (len(found.label), found.label)):
        if found.format.kind == "variants":
            settings = (found.source.dataset, found.source.cancer_type, found.source.donor)
            identity = (work.fingerprint.checksum(found.path), original_subject(found.path), settings)
            if (original := originals.setdefault(identity, found.label)) != found.label and found.header.sample:
                copies[found.label] = f"it is a copy of {original}"
    return copies


def _named_samples(db: DuckDBPyConnection, work: Work) -> dict[tuple[str, str], Samples]:
    """By each file's dataset and label. Files with no tumour are passed over."""
    variants = [found for found in work.survey.inputs if found.format.kind == "variants"]
    named = name_samples(db, variants, work.survey.words.sample_type)
    left_out = {}
    for found in variants:
        if isinstance(error := named[found.source.dataset, found.label], Samples):
            continue
        if is_only_normals(found, error):
            left_out[found.label] = "it has only normal samples"
        elif work.trial:
            work.trial.refusals.append(error)
            left_out[found.label] = "its samples' roles are unclear"
        else:
            raise error
    work.survey.pass_over(left_out)
    return {key: samples for key, samples in named.items() if isinstance(samples, Samples)}


def _load(
    db: DuckDBPyConnection,
    work: Work,
    target: Target,
    inputs: list[Input],
    described: list[dict[str, Any]],
    served: Any = None,
) -> None:
    if len(inputs) >= MOST_FILES:
        raise InputError(f"{len(inputs):,} files are more than the limit of {MOST_FILES:,}. Join some of them.")
    files: Files = {}
    for found, row in zip(inputs, described, strict=True):
        read = {name: value for name, value in row.items() if name not in NOT_READ}
        uses = found.format.reader != "table" and work.fingerprint.of(*WHAT_READING_USES)
        row["load_key"] = digest(read, found.header.layout.positions, uses, served)
        row["file_id"] = _free_id(row["load_key"], target, files)
        files[row["file_id"]] = found
    loaded = {
        (row.pop("file_id"), row.pop("load_key")): row
        for row in rows(db, f"select file_id, load_key, n_lines, n_not_stored from {target.files}")
    }
    for row in described:
        row |= loaded.pop((row["file_id"], row["load_key"]), {"n_lines": None, "n_not_stored": None})
    if loaded:
        gone = ", ".join(str(file_id) for file_id, _ in loaded)
        if target == CALLS:
            work.runner.positions.add_files(gone)
        db.execute(f"delete from {target.lines} where file_id in ({gone})")
    db.execute(f"delete from {target.files}")
    insert(db, target.files, described)
    if new := {row["file_id"]: row for row in described if row["n_lines"] is None}:
        counts = _read(db, work, target, {file_id: files[file_id] for file_id in new}, new)
        db.execute(f"delete from {target.files}")
        insert(db, target.files, [row | counts.get(row["file_id"], {}) for row in described])
        work.n_files_read += len(new)


def _free_id(load_key: str, target: Target, taken: Files) -> int:
    """The id follows from all that decides the file's rows, so adding or removing other files leaves it as it is."""
    while (file_id := int(load_key[:7], 16) * 4 + target.number) in taken:
        load_key = digest(load_key, len(taken))
    return file_id


def _read(
    db: DuckDBPyConnection, work: Work, target: Target, files: Files, described: dict[int, dict[str, Any]]
) -> LineCounts:
    with progress("Loading", sum(found.path.stat().st_size for found in files.values())) as advance:
        if work.cluster and target == CALLS:
            return _read_on_cluster(db, work, files, described, advance)
        with resources.ready_for_stages(db, work.project):
            return read_files(db, work.project, files, target.files, target.lines, advance, work.trial)


def _read_on_cluster(
    db: DuckDBPyConnection, work: Work, files: Files, described: dict[int, dict[str, Any]], advance: Advance
) -> LineCounts:
    from somaticsql.loading.remote import RemoteJob, read_remotely

    by_source: dict[str, Files] = defaultdict(dict)
    for file_id, found in files.items():
        by_source[found.source.path][file_id] = found
    jobs = [RemoteJob(work.project, work.survey.build, own, [described[n] for n in own]) for own in by_source.values()]
    assert work.cluster
    counts: LineCounts = {}
    for job, (path, own_counts) in zip(jobs, work.cluster(read_remotely, jobs), strict=True):
        db.execute("insert into raw.records by name select * from read_parquet(?)", [glob.escape(str(path))])
        path.unlink()
        counts |= own_counts
        advance(sum(found.path.stat().st_size for found in job.files.values()))
    return counts
