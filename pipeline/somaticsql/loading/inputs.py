"""From the project's sources to the files that they name, each with its header read."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec

from somaticsql.errors import InputError
from somaticsql.loading import vcf
from somaticsql.loading.builds import build_mentioned, build_named, build_of_setting
from somaticsql.loading.formats import Format
from somaticsql.loading.header import Header, read_header
from somaticsql.loading.names import stem
from somaticsql.loading.recognition import readings, score_columns
from somaticsql.project.paths import label, source_files
from somaticsql.project.settings import PROJECT_FILE, Project, Source


@dataclass(frozen=True)
class Input:
    path: Path
    label: str  # the path as the project file gives it
    source: Source
    header: Header

    @property
    def format(self) -> Format:
        return self.header.layout.format

    @property
    def name(self) -> str:
        return self.source.name or stem(Path(re.split(r"[*?]", self.source.path)[0])) or stem(self.path)

    @property
    def is_vcf(self) -> bool:
        return self.format.reader in ("vcf", "icgc_vcf")

    @cached_property
    def meta(self) -> str:
        return "\n".join(self.header.preamble)

    @cached_property
    def annotation(self) -> tuple[str | None, dict[str, int]]:
        return vcf.annotation_layout(self.meta)

    def _first(self, field: str) -> str | None:
        return next(iter(self.header.values(self.header.layout.found.get(field, (0,))[0])), None)

    @property
    def is_vaf_percent(self) -> bool:
        values = self.header.values(self.header.layout.found.get("vaf", (0,))[0])
        return any(re.fullmatch(r"([2-9]|\d\d)([.,]\d+)?|1[.,]0*[1-9]\d*", value) for value in values)

    @cached_property
    def score_columns(self) -> dict[str, int]:
        return score_columns(self.path, self.header, self.source, self.name) if self.format.kind == "scores" else {}

    @property
    def reading(self) -> str:
        """Equal for files that one statement can read: all that matters but the names of their samples."""
        layout = self.header.layout
        columns = len(layout.columns) if self.format.name == "vcf" else layout.columns
        settings = msgspec.structs.replace(self.source, path="", name=None, cancer_type=None, dataset="")
        told = (self.build, self.annotation, self.score_columns, self.is_vaf_percent)
        return repr((layout.format_name, layout.positions, columns, settings, told))

    @cached_property
    def build(self) -> str | None:
        """The build that the file or its source states. A table's own rows can each state another."""
        declared = build_of_setting(self.source.build)
        if self.is_vcf:
            stated = vcf.stated_build(self.meta)
        elif self.format.name == "cosmic":
            stated = None if declared else build_mentioned(self.path.name)
        else:
            stated = None if declared else build_named(self._first("build"))
        if declared and stated and declared != stated:
            raise InputError(
                f'{self.label} is on {stated} by its header, but its source says build = "{self.source.build}". '
                f"Remove that setting; to convert, set `build` at the top of {PROJECT_FILE} and give a `chain`."
            )
        return declared or stated or self.format.defaults.get("build")


def find_inputs(project: Project) -> list[Input]:
    sources = list(project.settings.source)
    if project.resource("gene_names"):
        sources.append(Source(path=str(project.settings.resources.gene_names), name="gene_names", format="hgnc"))
    return [found for source in sources for found in inspect_source(project, source)]


def inspect_source(project: Project, source: Source) -> list[Input]:
    if source.ignore_samples:
        unread = dict.fromkeys(["sample", "donor", "cancer_type", "n_donors"], "")
        source = msgspec.structs.replace(source, columns=source.columns | unread)
    return [
        Input(path, label(project, source, path), source, header)
        for path in source_files(project, source)
        for header in readings(read_header(path, source), source)
    ]
