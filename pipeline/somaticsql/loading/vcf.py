"""What a VCF's header says: its build, its tumours and the layout of its annotation."""

import re
from dataclasses import dataclass
from pathlib import Path

from somaticsql.errors import InputError, listing, suggestion
from somaticsql.loading.builds import build_mentioned, build_of_lengths
from somaticsql.loading.header import key

FIRST_SAMPLE_COLUMN = 10
NORMAL_NAME = re.compile(
    r"(?i)(?<![a-z])(?:normal|germline|blood|control|pbmc|wbc|buffy)(?![a-z])|(?:^|[-_.\d])N\d?$|^TCGA-\w\w-\w{4}-1\d"
)
TUMOUR_NAME = re.compile(r"(?i)(?<![a-z])tumou?r(?![a-z])|(?:^|[-_.\d])T\d?$|^TCGA-\w\w-\w{4}-0\d")
# In order of preference, where a file has been annotated twice.
ANNOTATION_TAGS = ["CSQ", "ANN", "BCSQ", "CONSEQUENCE", "vep"]
SUBFIELDS = {
    "allele": ["allele"],
    "allele_number": ["allelenum"],
    "dna_change": ["dnachange"],
    "terms": ["consequence", "annotation", "consequencetype"],
    "gene": ["symbol", "genename", "genesymbol", "gene"],
    "transcript": ["feature", "featureid", "transcriptaffected", "transcript"],
    "protein_change": ["hgvsp", "aamutation", "aminoacidchange"],
    "residue": ["proteinposition"],
    "amino_acids": ["aminoacids"],
    "canonical": ["canonical"],
    "mane": ["maneselect", "mane"],
}


@dataclass(frozen=True)
class Tumour:
    name: str
    position: int  # its column, from 1; 0 in a file with no sample columns
    donor: str | None = None


def is_aggregated(meta: str) -> bool:
    return "##INFO=<ID=OCCURRENCE," in meta


def stated_build(meta: str) -> str | None:
    lengths = {int(length) for length in re.findall(r"##contig=<.*?length=(\d+)", meta)}
    named = re.findall(r'(?:##reference=|assembly=["]*)([^\n,>"]+)', meta)
    return build_of_lengths(lengths) or next(filter(None, map(build_mentioned, named)), None)


def annotation_layout(meta: str) -> tuple[str | None, dict[str, int]]:
    """The INFO tag that holds consequences, and the position of each subfield (0 if absent)."""
    for tag in ANNOTATION_TAGS:
        if described := re.search(rf"##INFO=<ID={tag},.*(?:Format|subfields|annotations): *(.*\|.*)", meta):
            names = [key(name) for name in described[1].split("|")]
            return tag, {
                field: next((names.index(name) + 1 for name in spellings if name in names), 0)
                for field, spellings in SUBFIELDS.items()
            }
    return None, dict.fromkeys(SUBFIELDS, 0)


def find_tumours(
    path: Path, meta: str, columns: tuple[str, ...], normals: list[str] | None, listed_normals: set[str]
) -> list[Tumour]:
    """The sample columns that carry calls: by setting, header, sample sheet or name, never by position."""
    samples = columns[FIRST_SAMPLE_COLUMN - 1 :]
    declared = re.findall(r"##(?:tumor_sample=|PEDIGREE=<.*?Derived=)([^\n,>\t]+)", meta)
    if not samples:
        return [Tumour(declared[0] if declared else "", 0)]
    if len(set(samples)) < len(samples):
        raise InputError(f"{path}: two sample columns have one name ({listing(samples)}). Rename one.")
    # GDC, MuSE and CaVEMan keep TUMOR in the column, and the sample's real name in a ##SAMPLE line.
    real_names = dict(re.findall(r'##SAMPLE=<ID=([^,>]+).*?,(?:NAME|SampleName)="?([^,>"]+)', meta))
    if normals is not None:
        if normals and not set(normals) & set(samples):
            raise InputError(f"{path} has no sample '{normals[0]}' (`normals`). {suggestion(normals[0], samples)}")
        names = [name for name in samples if name not in normals]
    else:
        # A merged file keeps its first part's header, which then says nothing of the other columns.
        is_pair = len(samples) == 2 and set(samples) & set(declared)
        found = [] if is_pair else _tumour_names(path, meta, samples, listed_normals)
        names = [name for name in samples if name in declared or name in found]
    if not names:
        raise InputError(f"{path} has only normal samples ({listing(samples)}). If they are tumours, set normals = [].")
    # Mutect2 calls several tumours together only if they are one donor's.
    is_joint = (
        "##source=Mutect2" in meta and len(names) > 1 and set(names) <= set(declared) and len(samples) == len(names) + 1
    )
    donor = min(names) if is_joint and not names[0].startswith("TCGA") else None
    return [Tumour(real_names.get(name, name), FIRST_SAMPLE_COLUMN + samples.index(name), donor) for name in names]


def _tumour_names(path: Path, meta: str, samples: tuple[str, ...], listed_normals: set[str]) -> list[str]:
    declared = re.findall(r"##(?:normal_sample=|PEDIGREE=<.*?Original=)([^\n,>\t]+)", meta)
    normals = set(samples) & {*declared, *listed_normals}
    if not normals or len(samples) > 2:
        normals |= set(filter(NORMAL_NAME.search, samples))
    if normals or len(samples) != 2:
        return [name for name in samples if name not in normals]
    if all(TUMOUR_NAME.search(name) for name in samples):
        return list(samples)
    if named := [name for name in samples if re.search("(?i)tumou?r", name)]:
        return named
    raise InputError(
        f"{path}: cannot tell which of {listing(samples)} is the tumour. Name the normal in the source, "
        'as in normals = ["NAME"], or set normals = [] if both are tumours.'
    )
