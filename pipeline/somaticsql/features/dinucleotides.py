"""Physical properties of the dinucleotides that hold the variant, from DiProDB's table."""

import re
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from somaticsql.errors import InputError
from somaticsql.features import paper_selection
from somaticsql.features.sites import BASES, Feature, Sites, Values
from somaticsql.loading import cells
from somaticsql.loading.text import first_lines

PAIRS = ["".join(pair) for pair in product(BASES, repeat=2)]
# Whether each of the paper's slots is mutant, and where it starts.
SLOTS = {1: (False, -1), 2: (False, 0), 3: (True, -1), 4: (True, 0)}


def _read(path: Path) -> list[tuple[str, Values]]:
    lines = [line for line in first_lines(path) if line.strip(",;\t ")]
    try:
        separator = max(",;\t", key=lines[0].count)
        header, *rows = (cells.split(line, separator) for line in lines)
        places = [[name.upper() for name in header].index(pair) for pair in PAIRS]
        return [(row[0], np.array([row[at].replace(",", ".") for at in places], np.float32)) for row in rows]
    except (ValueError, IndexError):
        raise InputError(f"{path}: `dinucleotides` must have a property's name, then columns AA to TT.") from None


def _values(sites: Sites, table: Values, slot: int) -> Values:
    padded = np.pad(table.reshape(4, 4), (0, 1), constant_values=np.nan)
    return padded.take(sites.shared(Sites.word, *SLOTS[slot], 2))


def features(path: Path | None) -> list[Feature]:
    """Names repeat in the table. The paper's name goes to the last row; earlier ones get their row number."""
    selected = sorted({name[2:] for name in paper_selection.DINUCLEOTIDES})
    rows = _read(path) if path else [(name, np.full(len(PAIRS), np.nan)) for name in selected]
    last_rows = {name: number for number, (name, _) in enumerate(rows, 1)}
    found = []
    for slot, (number, (name, table)) in product(SLOTS, enumerate(rows, 1)):
        is_last = last_rows[name] == number
        paper_name = f"{slot}_{name.replace(' ', '_')}" if is_last else None
        is_mutant, start = SLOTS[slot]
        found.append(
            Feature(
                re.sub(r"\W+", "_", f"di{slot} {name.lower()} {'' if is_last else number}").strip("_"),
                "dinucleotides",
                f"{name} of the {'mutant' if is_mutant else 'wild-type'} dinucleotide "
                f"that {'ends' if start else 'starts'} at the variant.",
                partial(_values, table=table, slot=slot),
                paper_name=paper_name,
                is_selected=paper_name in paper_selection.DINUCLEOTIDES,
                reach=1,
                needs="dinucleotides",
            )
        )
    return found
