"""Score predictors with and without gene bias."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

import somaticsql
from somaticsql.commands.connect import connect
from somaticsql.database.connection import column, rows
from somaticsql.errors import InputError
from somaticsql.progress import log
from somaticsql.project.outputs import REPORT_SUFFIXES, check_output
from somaticsql.project.settings import PROJECT_FILE, Project, Settings, Source, read_project
from somaticsql.updating.update import Request, update

RESULT = "select * from predictor_metrics order by benchmark, predictor, balance desc"
NO_BENCHMARK = (
    "There is no benchmark with both drivers and passengers. Load CGI's catalogue and humsavar.txt, or a table "
    "with columns gene, protein_change (or chrom, pos, ref, alt) and label; `excluded_labels` shows what was left out."
)


def audit(
    data: Any = None,
    *,
    folder: str | Path = ".",
    compare: tuple[str, str] | None = None,
    lower_is_worse: Sequence[str] = (),
    output: str | Path | None = None,
) -> pl.DataFrame:
    """Score every predictor on every benchmark, and return `predictor_metrics`.

    Parameters
    ----------
    data
        None for the project in `folder`. Else files of labels, scores and genes; or one data frame
        (Polars, pandas or Arrow) with columns gene and label, and a numeric column for each predictor.
    compare
        Two predictors to compare on their shared variants. Each is always compared with the best.
    lower_is_worse
        With `data`: the predictors whose score falls as a variant gets worse.
    output
        Where to write an HTML report too.
    """
    is_frame = hasattr(data, "columns")
    files = [] if data is None or is_frame else _paths(data)
    if output:
        check_output(output, REPORT_SUFFIXES, folder, files)
    if data is None:
        if lower_is_worse:
            raise InputError(f"In a project, set lower_is_worse = [...] in the source in {PROJECT_FILE}.")
        return _audit_and_report(folder, compare, output)
    with TemporaryDirectory() as scratch:
        _write_project(Path(scratch), [_saved(data, Path(scratch))] if is_frame else files, lower_is_worse)
        return _audit_and_report(scratch, compare, output)


def _comparison(row: dict[str, Any]) -> str:
    balanced = "gene-balanced " if row["balance"] == "gene" else ""
    return (
        "{benchmark}: {balanced}AUC of {predictor} minus {other_predictor} is {difference:+.3f} "
        "({difference_low:+.3f} to {difference_high:+.3f}, p = {p_value:.2g}) on {n_variants:,} shared variants."
    ).format(balanced=balanced, **row)


def _audit_and_report(folder: str | Path, compare: tuple[str, str] | None, output: str | Path | None) -> pl.DataFrame:
    update(read_project(folder), Request("audit", ["audit"], compare=compare))
    with connect(folder) as db:
        metrics = db.sql(RESULT).pl()
        for note in column(db, "select note from internal.audit_notes order by all"):
            log.warning(note)
        for row in rows(db, "select * from predictor_comparisons where is_asked order by all"):
            log.info(_comparison(row))
    if metrics.is_empty():
        raise InputError(NO_BENCHMARK)
    if output:
        somaticsql.report(folder, output=output)
    return metrics


def _paths(files: Any) -> list[Path]:
    return [Path(file).absolute() for file in ([files] if isinstance(files, str | Path) else files)]


def _saved(data: Any, scratch: Path) -> Path:
    has_named_index = any(getattr(getattr(data, "index", None), "names", ()))  # in pandas
    frame = pl.DataFrame(data.reset_index() if has_named_index else data)
    if not {"alt", "protein_change", "hgvsp_short"} & {name.lower() for name in frame.columns}:
        # Each row is a variant of its own, and needs a key to say so.
        frame = frame.with_columns(protein_change=pl.format("A{}C", pl.int_range(1, pl.len() + 1)))
    frame.write_parquet(scratch / "labels.parquet")
    return scratch / "labels.parquet"


def _write_project(folder: Path, files: Iterable[Path], lower_is_worse: Sequence[str]) -> None:
    from somaticsql.loading.survey import first_input

    lines = ['title = "Audit of driver predictors"']
    for file in files:
        lines += ["[[source]]", f"path = {json.dumps(str(file), ensure_ascii=False)}"]
        layout = first_input(Project(Path.cwd(), Settings()), Source(str(file))).header.layout
        if layout.format_name == "variant_table" and "gene" in layout.found:
            lines.append('format = "variant_genes"')
        if lower_is_worse:
            lines.append(f"lower_is_worse = {json.dumps(list(lower_is_worse), ensure_ascii=False)}")
    (folder / PROJECT_FILE).write_text("\n".join(lines), encoding="utf-8")
