"""Conservation, mappability or any other bigWig track, at the variant's base."""

import re
from functools import partial
from pathlib import Path

import numpy as np
from duckdb import DuckDBPyConnection

from somaticsql.errors import InputError
from somaticsql.features import paper_selection
from somaticsql.features.sites import Feature, Sites, Values
from somaticsql.reference.track import Track

CONSERVATION = [f"{score}{n}way" for score in ("phyloP", "phastCons") for n in (4, 7, 17, 20, 30, 100, 470)]
MAPPABILITY = [f"k{k}{kind}" for kind in ("Umap", "Bismap") for k in (24, 36, 50, 100)]
PAPER_NAMES = {name: f"hg38{name}score" for name in CONSERVATION} | {name: f"{name}score" for name in MAPPABILITY}


def _column(name: str) -> str:
    return "track_" + re.sub(r"\W+", "_", name.lower())


def _values(sites: Sites, track: Track | None) -> Values:
    return track.values(sites.rows["chrom"], sites.positions) if track else np.full(len(sites), np.nan)


def features(db: DuckDBPyConnection, paths: dict[str, Path]) -> list[Feature]:
    """The project's tracks, and the paper's that it lacks. A track is the paper's if it has that name."""
    spellings = {name.lower(): name for name in PAPER_NAMES}
    named = {spellings.get(name.lower(), name): path for name, path in paths.items()}
    if len(set(map(_column, paths))) < len(paths):
        raise InputError("The names of two `tracks` under [resources] differ only in case or punctuation. Rename one.")
    return [
        Feature(
            _column(name),
            "tracks",
            f"The value of the track {name} at the variant's base.",
            partial(_values, track=Track(db, named[name]) if name in named else None),
            paper_name=PAPER_NAMES.get(name),
            is_selected=name in CONSERVATION or name in paper_selection.MAPPABILITY,
            needs=None if name in named else "tracks",
        )
        for name in {**PAPER_NAMES, **named}
    ]
