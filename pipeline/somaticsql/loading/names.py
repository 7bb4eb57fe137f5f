"""Names taken from paths, for files that do not say what they hold."""

import re
from collections import defaultdict
from pathlib import Path

SUFFIXES = re.compile(r"(?i)(\.(gz|bgz|bz2|xz|zst|zip|vcf|maf|tsv|csv|txt|tab|parquet))+$")
# Parts of a name that tell the tool or the step, not the sample.
STEPS = re.compile(
    r"(?i)(somatic|snvs?|snps?|indels?|somatic_snvs|somatic_indels|mutect2?|strelka2?|varscan2?|muse|vep|snpeff|"
    r"somaticsniper|pindel|caveman|vardict|lofreq|freebayes|octopus|deepsomatic|sage|manta|bcftools|consensus|"
    r"ann|annotated|filtered|unfiltered|pass|passed|all|hc|norm|sorted|results|variants|calls|output|out|tumou?r|"
    r"data_mutations(_extended)?)"
)


def stem(path: Path) -> str:
    return SUFFIXES.sub("", path.name) or path.name


def _subject(path: Path) -> tuple[str, Path]:
    """What a file is about, and the folder above that name: `A/results/somatic.snvs.vcf` is about A."""
    for place in (path, *path.parents):
        if name := ".".join(part for part in stem(place).split(".") if not STEPS.fullmatch(part)):
            return name, place.parent
    return stem(path), path.parent


def subject(path: Path) -> str:
    return _subject(path)[0]


def sample_names(paths: list[Path]) -> dict[Path, str]:
    """A sample name for each file. Equal names in different folders get the folder too: they are never pooled."""
    subjects = {path: _subject(path) for path in paths}
    folders = defaultdict(set)
    for name, folder in subjects.values():
        folders[name].add(folder)
    depths = {}
    for name, places in folders.items():
        depths[name] = 0
        while len({place.parts[::-1][: depths[name]] for place in places}) < len(places):
            depths[name] += 1
    return {
        path: "/".join([*folder.parts[::-1][: depths[name]][::-1], name]) for path, (name, folder) in subjects.items()
    }
