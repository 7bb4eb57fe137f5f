"""Write a project file."""

import json
import os
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import polars as pl

from somaticsql.errors import InputError
from somaticsql.loading.archives import is_packed
from somaticsql.loading.inputs import Input
from somaticsql.loading.names import cohort_name
from somaticsql.loading.preview import Preview, preview
from somaticsql.loading.survey import UNKNOWN_FORMAT, Survey, survey
from somaticsql.loading.text import NotText, first_lines
from somaticsql.progress import log
from somaticsql.project.files import unpacking_folder
from somaticsql.project.paths import is_never_a_table
from somaticsql.project.settings import PROJECT_FILE, Project, Settings, Source
from somaticsql.reference.builds import build_of_setting

# How the first line of each resource begins.
RESOURCES = {
    "chain": r"chain \S+ \S+ \d+ \+",
    "dna_shape": r"[ACGT]{5} [-\d]",
    "dinucleotides": r"\W?PropertyName\W+AA\W",
    "gene_model": r"##gff-version|#!genome-build|##description|#gtf-version"
    r"|([^\t]+\t){3}\d+\t\d+\t\S+\t[-+.]\t[012.]\t",
    "proteins": r">(sp|tr)\|",
    "genome": ">",
}
OPTIONAL_RESOURCES = {
    "dna_shape": ("QueryTable.dat", "DNA shape features"),
    "chain": ("GRCh37_to_GRCh38.chain.gz", "lifts sources from another build"),
    "genome": ("hg38.2bit", "checks alleles, left-aligns indels, widens the sequence features"),
    "gene_model": ("MANE.gtf.gz", "with the genome, names every change on its gene's MANE transcript"),
    "proteins": ("UP000005640_9606.fasta.gz", "places labels and calls on Swiss-Prot's proteins"),
    "gene_names": ("hgnc_complete_set.txt", "resolves old gene symbols"),
}
SETS_ADD = {
    "starter": (
        {"gene_names", "proteins"},
        "current gene symbols, proteins and labels, for the driver model and audit",
    ),
    "reference": (
        {"genome", "gene_model"},
        "GRCh38 and MANE: one numbering for every gene, and annotation of raw VCFs",
    ),
}
TEMPLATE = """\
# A somaticsql project. Relative paths start at this file. `somaticsql run` does all that it needs.

{build}  # the warehouse's build; optional while all sources agree

# A source is a file, a glob, a folder or an archive. Besides what you see, each can set:
#   cancer_type = "LUAD"      for samples whose files and sheets name none
#   dataset = "tcga"          donors are counted per dataset
#   keep = "missense"         or "coding" or "all"
#   accept_filters = ["oxog"] FILTER values that count as passing
{sources}
[resources]
{resources}

[train]
# protocol = "paper"  # CanDrivR-CS as published
# thresholds = {{ SKCM = 4 }}  # recurrent means more donors than this
seed = 42
"""


def init(
    files: str | Path | Iterable[str | Path],
    folder: str | Path = ".",
    *,
    build: str | None = None,
    cancer_type: str | None = None,
) -> Path:
    """Write a commented project file for these files, globs, folders or archives, and return its path.

    `build` and `cancer_type` apply to files that state none. Without the latter, the name of a source that holds
    several donors stands in.
    """
    return init_and_preview(files, folder, build=build, cancer_type=cancer_type)[0]


def init_and_preview(
    files: str | Path | Iterable[str | Path], folder: str | Path, *, build: str | None, cancer_type: str | None
) -> tuple[Path, Preview | None]:
    """As `init`, and with what a build would decide."""
    target = Path(folder) / PROJECT_FILE
    if target.exists():
        raise InputError(f"{target} exists already. Add sources to it by hand, or remove it first.")
    given_build, home = build_of_setting(build), Path(folder).resolve()
    home.mkdir(parents=True, exist_ok=True)  # relative paths lead through it
    paths = [_as_written(Path(file), home) for file in ([files] if isinstance(files, str | Path) else files)]
    kinds = {path: _resource_kind(Project(home, Settings()).path(path)) for path in paths}
    resources = {kind: path for path, kind in kinds.items() if kind}
    project = Project(home, Settings(source=[Source(path) for path, kind in kinds.items() if not kind]))
    inputs: dict[str, list[Input]] = {source.path: [] for source in project.settings.source}
    names: dict[str, str] = {}
    shown, unknown = None, set()
    if inputs:
        with unpacking_folder() as scratch:
            found = survey(project, project.settings.source, scratch, passes_unknown=True)
            for one in found.inputs:
                inputs[one.source.path].append(one)
            unknown = {
                file.source.path for file in found.passed_over if file.is_named and file.why_not == UNKNOWN_FORMAT
            }
            shown, names = _look_inside(project, found, cancer_type)
    entries = []
    for path, own in inputs.items():
        if [(one.format.name, one.file.is_named) for one in own] == [("hgnc", True)]:
            resources["gene_names"] = path
        elif path in unknown:
            entries.append(f"\n# Left out, as {UNKNOWN_FORMAT}: {_quoted(path)}\n")
        else:
            entries.append(_source_entry(path, own, given_build, names))
    if shown and "gene_model" in resources:  # the preview does without it
        shown = replace(shown, notes=[note for note in shown.notes if "with no annotation" not in note])
    builds = {one.build or given_build for own in inputs.values() for one in own if one.format.kind == "variants"}
    target.write_text(_project_text(entries, resources, set(filter(None, builds))), encoding="utf-8")
    return target, shown


def _look_inside(project: Project, found: Survey, cancer_type: str | None) -> tuple[Preview | None, dict[str, str]]:
    """What a build would decide, and the cancer type to write for each source that needs one."""
    variants = {one.name: one for one in found.inputs if one.format.kind == "variants"}
    names = dict.fromkeys(variants, cancer_type) if cancer_type else {}
    try:
        shown = preview(project, found)
        sources = shown.sources.filter("lacks_cancer_type", ~pl.col("shares_donors"))
        # The beginning of a table that is sorted by sample can hold one donor, and the rest many.
        doubtful = sources.filter("is_partial", pl.col("n_donors") < 2)["source"].to_list()
        if not cancer_type and (tables := [one for one in found.inputs if one.name in doubtful and not one.caller]):
            sources = sources.update(preview(project, Survey(found.words, tables), None).sources, on="source")
    except InputError as error:
        log.warning(f"A build will stop at this: {error}")
        return None, names
    for refusal in shown.refusals:
        log.warning(f"A build will stop at this: {refusal}")
    if not cancer_type:
        cohorts = sources.filter(pl.col("n_donors") > 1)["source"]
        by_path = {variants[name].source.path: cohort_name(project, variants[name].source) for name in cohorts}
        names = {name: cohort for name, one in variants.items() if (cohort := by_path.get(one.source.path))}
    return shown.with_cancer_types(names), names


def _project_text(entries: list[str], resources: dict[str, str], builds: set[str]) -> str:
    if len(builds) > 1 and "chain" not in resources:
        log.warning("The files are on different builds: give a `chain` under [resources] before you build.")
    for name, (needed, adds) in SETS_ADD.items():
        if not needed <= resources.keys():
            log.info(f"`somaticsql fetch {name}` would add {adds}.")
    return TEMPLATE.format(
        build=f"{'' if len(builds) > 1 else '# '}build = {_quoted(max(builds, default='GRCh38'))}",
        sources="".join(entries),
        resources="\n".join(
            [f"{name} = {_quoted(path)}" for name, path in resources.items()]
            + [
                f'# {name} = "{path}"  # {why}'
                for name, (path, why) in OPTIONAL_RESOURCES.items()
                if name not in resources
            ]
        ),
    )


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _as_written(file: Path, folder: Path) -> str:
    """A path from the working directory, as the project file needs it."""
    if file.is_absolute() or (not file.exists() and (folder / file).exists()):
        return file.as_posix()
    return Path(os.path.relpath(file, folder)).as_posix()


def _resource_kind(path: Path) -> str | None:
    if not path.is_file() or is_never_a_table(path) or is_packed(path):
        return None
    if path.suffix == ".2bit":
        return "genome"
    try:
        line = next(first_lines(path), "")
    except NotText:
        return None
    return next((name for name, start in RESOURCES.items() if re.match(start, line)), None)


def _source_entry(written: str, found: list[Input], build: str | None, cancer_types: dict[str, str]) -> str:
    formats = ", ".join(sorted({one.format.name for one in found})) or "passed over"
    lines = ["", f"[[source]]  # {formats}", f"path = {_quoted(written)}"]
    variants = [one for one in found if one.format.kind == "variants"]
    if name := next((cancer_types[one.name] for one in variants if one.name in cancer_types), None):
        lines.append(f"cancer_type = {_quoted(name)}")
    if any(not one.build and one.header.sample for one in variants):
        lines.append(f'build = "{build}"' if build else '# build = "GRCh37"  # needed: the file does not say')
        if not build:
            log.warning(f"{written} does not say which build it is on: set `build` in its source, or use --build.")
    return "\n".join(lines) + "\n"
