"""Read and validate `somaticsql.toml`."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from somaticsql.errors import InputError, suggestion

PROJECT_FILE = "somaticsql.toml"
DEFAULT_PROTEIN_MODEL = "facebook/esm2_t12_35M_UR50D"
CANCER_DISEASES = (
    "cancer carcinoma tumor leukemia lymphoma melanoma sarcoma blastoma neoplas glioma myeloma Li-Fraumeni Lynch"
)
DEEP_KEY = re.compile(r"""(?:\.\s*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){100}""")

Count = Annotated[int, Meta(ge=0, lt=2**31)]
Positive = Annotated[int, Meta(ge=1, lt=2**31)]
Name = Annotated[str, Meta(min_length=1)]


class Section(Struct, forbid_unknown_fields=True):
    pass


class Source(Section):
    path: Name
    name: Name | None = None
    format: str | None = None
    caller: Name | None = None
    sheet: Name | None = None
    dataset: Name = "main"
    cancer_type: Name | None = None
    build: str | int | None = None
    keep: Literal["all", "coding", "missense"] = "all"
    accept_filters: list[str] = []
    allow_rejected: Count = 0
    columns: dict[str, str] = {}
    normals: list[str] | None = None
    donor: Name | None = None
    ignore_samples: bool = False
    panel: Name | None = None
    assay: Literal["exome", "genome"] | None = None
    consequence: str | None = None
    scores: list[str] | None = None
    lower_is_worse: list[str] | None = None


class Caller(Section):
    """sql/load/callers.toml explains each key."""

    name: Name
    header: list[str] = []
    records: str | None = None
    calls: Literal["somatic", "flagged", "mixed", "germline", "structural"] = "mixed"
    status: list[str] = []
    vaf: list[str] = []
    alt_reads: list[str] = []
    passing: list[str] = []
    allele_filters: Name | None = None
    unfiltered: str | None = None
    tumour: list[str] = []
    normal: list[str] = []
    tumour_column: Literal[1, 2] | None = None
    is_joint: bool = False
    checked: str | None = None


class Words(Section):
    status: dict[str, list[Name]] = {}
    sample_type: dict[str, list[Name]] = {}
    consequence: dict[str, list[Name]] = {}


class Resources(Section):
    chain: str | None = None
    genome: str | None = None
    gene_model: str | None = None
    gene_names: str | None = None
    proteins: str | None = None
    dna_shape: str | None = None
    dinucleotides: str | None = None
    tracks: dict[str, str] = {}


class Features(Section):
    columns: list[str] = []
    models: list[str] = []
    scores: list[str] = []


class Train(Section):
    protocol: Literal["default", "paper"] = "default"
    thresholds: dict[str, Positive] = {}
    seed: Count = 42
    features: str | list[str] | None = None
    compare: bool = False
    search: bool = False
    select_features: bool = False
    benchmarks: list[str] | None = None
    folds: Literal["gene", "similar"] = "gene"
    protein_model: bool | str = False

    @property
    def protein_model_name(self) -> str | None:
        return DEFAULT_PROTEIN_MODEL if self.protein_model is True else self.protein_model or None


class Benchmark(Section):
    positives: Literal["EXPDRV", "REC"]
    negatives: Literal["NEUT", "DEL", "ALL", "NONREC", "SYNTH"]
    name: Name | None = None
    mixed_genes_only: bool = False


class Audit(Section):
    resamples: Annotated[int, Meta(ge=20, le=10_000)] = 1000
    somatic_only: bool = False
    cancer_diseases: list[Name] = msgspec.field(default_factory=CANCER_DISEASES.split)
    synth_cohort: Name = "PANCAN"


class Settings(Section):
    title: str | None = None
    simulated: bool = False
    build: str | int | None = None
    memory: Annotated[str, Meta(pattern=r"(?i)^\d{1,6}(\.\d+)? ?[MGT]i?B$")] | None = None
    source: list[Source] = []
    caller: list[Caller] = []
    words: Words = msgspec.field(default_factory=Words)
    resources: Resources = msgspec.field(default_factory=Resources)
    features: Features = msgspec.field(default_factory=Features)
    benchmark: list[Benchmark] = []
    audit: Audit = msgspec.field(default_factory=Audit)
    train: Train = msgspec.field(default_factory=Train)


@dataclass(frozen=True)
class Project:
    folder: Path
    settings: Settings

    def path(self, written: str) -> Path:
        return self.folder / Path(written).expanduser()

    def resource(self, name: str) -> Path | None:
        """The file of a `[resources]` entry, or None where it is not set."""
        written = getattr(self.settings.resources, name)
        return None if written is None else self.existing(written, name)

    def existing(self, written: str, setting: str) -> Path:
        if not self.path(written).is_file():
            raise InputError(f"{written}: no such file. Correct `{setting}` under [resources] in {PROJECT_FILE}.")
        return self.path(written)


def read_project(folder: str | Path) -> Project:
    path = Path(folder) / PROJECT_FILE
    if not path.is_file():
        raise InputError(f"{path}: no such file. Write one with `somaticsql init FILE...`, or pass -C FOLDER.")
    try:
        text = path.read_text(encoding="utf-8-sig")
        if DEEP_KEY.search(text):  # reading one takes memory by the square of its length
            raise RecursionError
        return Project(Path(folder).resolve(), msgspec.convert(tomllib.loads(text), Settings))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    except RecursionError:
        raise InputError(f"{path} is nested past the limit of 100 levels. No setting is deeper than three.") from None
    except msgspec.ValidationError as error:
        raise InputError(f"{path}{_explain(str(error), text)}") from None


def _explain(message: str, text: str) -> str:
    """Turn msgspec's message into one with a line number and a remedy."""
    cause, _, place = message.partition(" - at `$")
    keys = re.findall(r"\.(\w+)", place)
    expected = msgspec.inspect.type_info(Settings)
    for key in keys:
        expected = _known_keys(expected).get(key, expected)
    if unknown := re.search("unknown field `(.*)`", cause):
        key = unknown[1]
        cause = f"unknown setting '{key}'. {suggestion(key, _known_keys(expected))}"
    elif wrong := re.search("Invalid enum value '(.*)'", cause):
        key = keys[-1]
        options = getattr(expected, "types", [expected])[0].values
        cause = f"`{key}` cannot be '{wrong[1]}'. {suggestion(wrong[1], options)}"
    else:
        key = keys[-1] if keys else ""
        cause = f"`{place.strip('.`')}`: {cause}."
    lines = [n for n, line in enumerate(text.split("\n"), 1) if re.match(rf"[\s\[]*{re.escape(key)}\b", line)]
    return f", line {lines[0]}: {cause}" if len(lines) == 1 else f": {cause}"


def _known_keys(section: msgspec.inspect.Type) -> dict[str, msgspec.inspect.Type]:
    section = getattr(section, "item_type", section)
    return {field.name: field.type for field in getattr(section, "fields", ())}
