"""Genome builds: their names, and what tells them apart."""

import re

from somaticsql.errors import InputError

SYNONYMS = {
    "NCBI36": ["ncbi36", "hg18", "36", "36.1", "b36"],
    "GRCh37": [
        "grch37",
        "hg19",
        "37",
        "37.0",
        "b37",
        "ncbi37",
        "hs37d5",
        "grch37-lite",
        "g1k_v37",
        "assembly19",
    ],
    "GRCh38": ["grch38", "hg38", "38", "38.0", "b38", "hs38dh", "assembly38"],
    "CHM13": ["chm13", "t2t-chm13", "hs1"],
    "NCBIM37": ["ncbim37", "mm9", "mgscv37"],
    "GRCm38": ["grcm38", "mm10"],
    "GRCm39": ["grcm39", "mm39"],
}
MOUSE_BUILDS = {"NCBIM37", "GRCm38", "GRCm39"}
BUILD_OF_NAME = {synonym: build for build, synonyms in SYNONYMS.items() for synonym in synonyms}
# The lengths of chromosomes 1, 7 and 17: a file need not list every contig.
CONTIG_LENGTHS = {
    "NCBI36": (247249719, 158821424, 78774742),
    "GRCh37": (249250621, 159138663, 81195210),
    "GRCh38": (248956422, 159345973, 83257441),
    "CHM13": (248387328, 160567428, 84276897),
    "NCBIM37": (197195432, 152524553, 95272651),
    "GRCm38": (195471971, 145441459, 94987271),
    "GRCm39": (195154279, 144995196, 95294699),
}


def build_named(name: str | None) -> str | None:
    return BUILD_OF_NAME.get(re.sub(r"\.p\d+$", "", (name or "").strip().lower()))


def build_of_setting(name: str | int | None) -> str | None:
    if name is not None and build_named(str(name)) is None:
        raise InputError(f"Unknown build '{name}'. Set `build` to one of {', '.join(SYNONYMS)}.")
    return build_named(str(name))


def build_of_lengths(lengths: set[int]) -> str | None:
    return next((build for build, known in CONTIG_LENGTHS.items() if lengths.intersection(known)), None)


def build_mentioned(text: str) -> str | None:
    """The one build that a text such as the path of a reference names."""
    text = text.lower()
    builds = {build for name, build in BUILD_OF_NAME.items() if name[0].isalpha() and len(name) > 3 and name in text}
    return builds.pop() if len(builds) == 1 else build_named(text)
