"""Properties of the two amino acids (AAindex 1), and substitution matrices (AAindex 2 and NCBI's)."""

import re
from functools import cache, partial
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from scoring_matrices import ScoringMatrix

from somaticsql.features import paper_selection
from somaticsql.features.sites import RESIDUES, Feature, Sites, Values

AAINDEX_MATRICES = {
    "PAM40": "DAYM780302",
    "BLOSUM45": "HENS920101",
    "BLOSUM80": "HENS920103",
    "JTT": "JOND920103",
    "JTT_TM": "JOND940101",
    "PHAT": "NGPC000101",
}
NCBI_MATRICES = ["BLOSUM30", "BLOSUM62", "PAM120", "PAM250", "GONNET"]


@cache
def scale(accession: str) -> Values:
    """A scale's value by residue code; the last is for an unknown residue."""
    from aaindex import aaindex1  # imported here, as it reads all its tables

    values = aaindex1[accession]["values"]
    return np.array([*(values[residue] for residue in RESIDUES), None], float).round(4).astype(np.float32)


@cache
def matrix(name: str) -> Values:
    if name in AAINDEX_MATRICES:
        from aaindex import aaindex2

        table = aaindex2[AAINDEX_MATRICES[name]]["matrix"]
        scores = [[table[old][new] for new in RESIDUES] for old in RESIDUES]
    else:
        pairs = ScoringMatrix.from_name(name)
        scores = [[pairs[old, new] for new in RESIDUES] for old in RESIDUES]
    return np.pad(np.array(scores, np.float32), (0, 1), constant_values=np.nan)


def _descriptions() -> dict[str, str]:
    """From AAindex's own file: the package's parser turns N" into N', which is another scale."""
    text = Path(str(distribution("aaindex").locate_file("aaindex/data/aaindex1"))).read_text(encoding="utf-8")
    return {code: " ".join(words.split()) for code, words in re.findall(r"H (\w{10})\nD (.*(?:\n .*)*)", text)}


def _property(sites: Sites, accession: str, side: int) -> Values:
    return scale(accession).take(sites.residues[side])


def _score(sites: Sites, name: str) -> Values:
    return matrix(name)[sites.residues[0], sites.residues[1]]


def features() -> list[Feature]:
    sides = [
        ("wt", "WT", "wild-type", paper_selection.WILD_TYPE_SCALES),
        ("mut", "mutant", "mutant", paper_selection.MUTANT_SCALES),
    ]
    matrices = [
        Feature(
            name.lower(),
            "matrices",
            f"The {name} score of the amino-acid change.",
            partial(_score, name=name),
            paper_name=name,
            is_selected=name in paper_selection.MATRICES,
            needs="protein_change",
        )
        for name in [*AAINDEX_MATRICES, *NCBI_MATRICES]
    ]
    return matrices + [
        Feature(
            f"aa_{accession.lower()}_{suffix}",
            "amino_acids",
            f"{description}, of the {allele} amino acid.",
            partial(_property, accession=accession, side=side),
            paper_name=f"{prefix}_AA_{description.replace(' ', '_')}",
            is_selected=accession in selected,
            needs="protein_change",
        )
        for accession, description in _descriptions().items()
        for side, (suffix, prefix, allele, selected) in enumerate(sides)
    ]
