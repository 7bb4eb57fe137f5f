"""What a VCF's header says of its build, its samples and its annotation."""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache
from urllib.parse import unquote

from somaticsql.folders import read_knowledge
from somaticsql.loading.words import key
from somaticsql.reference.builds import build_mentioned, build_of_lengths

FIRST_SAMPLE_COLUMN = 10
ANNOTATORS = read_knowledge("annotators")
ANNOVAR_SUBFIELDS = "gene|consequence|transcript|hgvsp"  # as the macro annovar_entries gives them


@dataclass(frozen=True)
class Annotation:
    annotator: str | None
    tag: str | None
    subfields: dict[str, int | str]  # the position of each (0 if absent), and their `layout`


def is_aggregated(meta: str) -> bool:
    return "##INFO=<ID=OCCURRENCE," in meta


def stated_build(meta: str) -> str | None:
    lengths = {int(length) for length in re.findall(r"##contig=<.*?length=(\d+)", meta)}
    named = re.findall(r'(?:##reference=|assembly=["]*)([^\n,>"]+)', meta)
    return build_of_lengths(lengths) or next(filter(None, map(build_mentioned, named)), None)


def mitochondrial_length(meta: str) -> int | None:
    found = re.search(r"##contig=<ID=(?:chr)?MT?,.*?length=(\d{1,9})\b", meta)
    return int(found[1]) if found else None


def described_samples(meta: str, keys: str) -> dict[str, str]:
    """What the ##SAMPLE lines give under one of these keys, by the name of the sample's column."""
    found = re.findall(rf'##SAMPLE=<ID=([^,>]+).*?,(?:{keys})="?([^,>"]+)', meta)
    return {unquote(column): unquote(value) for column, value in found if value != "."}


def real_names(meta: str) -> dict[str, str]:
    """The GDC, MuSE and CaVEMan keep TUMOR in the column, and the sample's own name in the header."""
    return dict(re.findall(r'##(TUMOR|NORMAL)="Sample=([^,"]+)', meta)) | described_samples(meta, "NAME|SampleName")


def annotation_of(meta: str) -> Annotation:
    return _annotation("\n".join(re.findall(r"##INFO=.*", meta)))


@lru_cache(maxsize=16)
def _annotation(described: str) -> Annotation:
    for annotator in ANNOTATORS["annotator"]:
        if found := re.search(annotator["header"], described, re.MULTILINE):
            names = [key(name) for name in re.split("[|,(]", found[2] or ANNOVAR_SUBFIELDS)]
            positions = {
                field: next((at for one in spellings for at, name in enumerate(names, 1) if fnmatchcase(name, one)), 0)
                for field, spellings in ANNOTATORS["subfields"].items()
            }
            return Annotation(annotator["name"], found[1], {**positions, "layout": annotator.get("layout", "list")})
    return Annotation(None, None, {**dict.fromkeys(ANNOTATORS["subfields"], 0), "layout": "list"})
