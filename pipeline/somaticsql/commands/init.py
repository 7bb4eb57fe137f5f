"""Write a project file."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path

from somaticsql.errors import InputError
from somaticsql.loading.builds import build_of_setting
from somaticsql.loading.inputs import Input, inspect_source
from somaticsql.loading.names import subject
from somaticsql.loading.text import first_lines
from somaticsql.progress import log
from somaticsql.project.settings import PROJECT_FILE, Project, Settings, Source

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
    "gene_model": ("MANE.gtf.gz", "with the genome, annotates raw VCFs"),
    "gene_names": ("hgnc_complete_set.txt", "resolves old gene symbols"),
}
TEMPLATE = """\
# A somaticsql project. Relative paths start at this file. `somaticsql run` does all that it needs.

{build}  # the warehouse's build; optional while all sources agree

# A source is a file, a glob or a folder. Besides what you see, each can set:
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
    """Write a commented project file for these files, globs or folders, and return its path.

    `build` and `cancer_type` apply to files that state none; without the latter, a file's name stands in.
    """
    target = Path(folder) / PROJECT_FILE
    if target.exists():
        raise InputError(f"{target} exists already. Add sources to it by hand, or remove it first.")
    given_build = build_of_setting(build)
    project = Project(Path(folder).resolve(), Settings())
    sources, resources, builds = [], {}, set()
    for file in [files] if isinstance(files, str | Path) else files:
        written = _as_written(Path(file), project.folder)
        if resource := _resource_kind(project.path(written)):
            resources[resource] = written
            continue
        found = inspect_source(Project(Path.cwd(), Settings()), Source(str(project.path(written))))
        if found[0].format.name == "hgnc":
            resources["gene_names"] = written
        else:
            sources.append(_source_entry(written, found, given_build, cancer_type))
            builds |= {one.build or given_build for one in found if one.format.kind == "variants"} - {None}
    if len(builds) > 1 and "chain" not in resources:
        log.warning("The files are on different builds: give a `chain` under [resources] before you build.")
    target.parent.mkdir(parents=True, exist_ok=True)
    text = TEMPLATE.format(
        build=f"{'' if len(builds) > 1 else '# '}build = {_quoted(max(map(str, builds), default='GRCh38'))}",
        sources="".join(sources),
        resources="\n".join(
            [f"{name} = {_quoted(path)}" for name, path in resources.items()]
            + [
                f'# {name} = "{path}"  # {why}'
                for name, (path, why) in OPTIONAL_RESOURCES.items()
                if name not in resources
            ]
        ),
    )
    target.write_text(text, encoding="utf-8")
    return target


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _as_written(file: Path, folder: Path) -> str:
    """A path from the working directory, as the project file needs it."""
    if file.is_absolute() or (not file.exists() and (folder / file).exists()):
        return file.as_posix()
    return Path(os.path.relpath(file, folder)).as_posix()


def _resource_kind(path: Path) -> str | None:
    if path.suffix == ".2bit" and path.is_file():
        return "genome"
    line = next(first_lines(path), "") if path.is_file() else ""
    return next((name for name, start in RESOURCES.items() if re.match(start, line)), None)


def _source_entry(written: str, found: list[Input], build: str | None, cancer_type: str | None) -> str:
    formats = ", ".join(sorted({one.format.name for one in found}))
    lines = ["", f"[[source]]  # {formats}", f"path = {_quoted(written)}"]
    variants = [one for one in found if one.format.kind == "variants"]
    if any(not one.format.name.startswith("icgc") and "cancer_type" not in one.header.layout.found for one in variants):
        name = subject(found[0].path if len(found) == 1 else Path(os.path.commonpath([one.path for one in found])))
        lines.append(f"cancer_type = {_quoted(cancer_type or name)}")
    if any(not one.build for one in variants):
        lines.append(f'build = "{build}"' if build else '# build = "GRCh37"  # needed: the file does not say')
        if not build:
            log.warning(f"{written} does not say which build it is on: set `build` in its source, or use --build.")
    return "\n".join(lines) + "\n"
