"""A file that is to be loaded, with all that its header tells."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec

from somaticsql.errors import InputError
from somaticsql.loading import vcf
from somaticsql.loading.callers import matches
from somaticsql.loading.formats import BY_NAME, Format
from somaticsql.loading.gathering import File
from somaticsql.loading.header import Header
from somaticsql.loading.score_columns import score_columns
from somaticsql.project.settings import PROJECT_FILE, Caller, Source
from somaticsql.reference.builds import build_mentioned, build_named, build_of_setting


@dataclass(frozen=True)
class Input:
    file: File
    header: Header
    name: str  # of its source
    caller: Caller | None  # of a VCF of calls
    accept_filters: tuple[str, ...]

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def label(self) -> str:
        return self.file.label

    @property
    def source(self) -> Source:
        return self.file.source

    @property
    def format(self) -> Format:
        return self.header.layout.format

    @cached_property
    def meta(self) -> str:
        return "\n".join(self.header.preamble)

    @cached_property
    def score_columns(self) -> dict[str, int]:
        return score_columns(self.path, self.header, self.source, self.name) if self.format.kind == "scores" else {}

    @cached_property
    def told(self) -> dict[str, object]:
        """What the header says of how to read the lines, under the names that `raw.variant_files` has for it."""
        annotation = vcf.annotation_of(self.meta)
        vaf_name = self.header.layout.name_of("vaf") or ""
        return {
            "annotator": annotation.annotator,
            "annotation_tag": annotation.tag,
            "subfields": annotation.subfields,
            "caller": self.caller and self.caller.name,
            "caller_claims": self.caller and self.caller.calls,
            "is_unfiltered": bool(self.caller and self.caller.unfiltered and self.says(self.caller.unfiltered)),
            "mitochondrial_length": vcf.mitochondrial_length(self.meta),
            "is_vaf_percent": bool(re.search("(?i)%|percent|pct", vaf_name)),
            "accept_filters": list(self.accept_filters),
        }

    def says(self, pattern: str) -> list[str]:
        """What a pattern finds in the header and the first lines."""
        return matches(pattern, f"{self.header.telling_lines}\n{self.header.first_calls}")

    @property
    def reading(self) -> str:
        """Equal for files that one statement can read: all that matters but the names of their samples."""
        layout = self.header.layout
        columns = len(layout.columns) if self.format.name == "vcf" else layout.columns
        settings = msgspec.structs.replace(self.source, path="", name=None, cancer_type=None, dataset="", donor=None)
        told = (self.build, self.told, self.score_columns)
        return repr((layout.format_name, layout.positions, columns, settings, told))

    @cached_property
    def build(self) -> str | None:
        """The build that the file or its source states. A table's own rows can each state another."""
        declared = build_of_setting(self.source.build)
        if self.format.is_vcf:
            stated = vcf.stated_build(self.meta)
        else:
            written = self.header.values(self.header.layout.found.get("build", (0,))[0])
            stated = None if declared else build_named(next(iter(written), None))
        if declared and stated and declared != stated:
            raise InputError(
                f'{self.label} is on {stated} by its header, but its source says build = "{self.source.build}". '
                f"Remove that setting; to convert, set `build` at the top of {PROJECT_FILE} and give a `chain`."
            )
        usual = build_mentioned(self.path.name) if self.format.build == BY_NAME else self.format.build
        return declared or stated or usual
