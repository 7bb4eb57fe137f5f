"""Rewrite delimited text, however it was saved, as plain tab-separated cells.

A CSV parser reads past the end of a line after a lone quote, and so swallows rows.
Here a quote counts only where it wraps a whole cell.
"""

import re
from functools import cache

import numpy as np

NO_SEPARATOR = "\x1f"  # for files whose lines are one cell each
SPACES = " "  # for columns lined up with spaces, of which the last can hold spaces itself
PADDING = re.compile(rb" +(?=[\t\n]|\Z)|(?<![^\t\n]) +")


@cache
def _quoted_cell(separator: bytes, n_columns: int) -> re.Pattern[bytes]:
    on_one_line = rb'(?:[^"\n\t]++|"")*+'
    # A cell may span lines only while it holds too few separators to hide a whole row.
    between_separators = rb'(?:[^"%s]++|"")*+' % separator
    on_several = rb"%s(?:%s%s){0,%d}+" % (
        between_separators,
        separator,
        between_separators,
        0 if separator == b"\t" else max(n_columns - 2, 0),
    )
    return re.compile(rb'(?<![^%s\n]) *"(%s|%s)" *(?![^%s\n])' % (separator, on_one_line, on_several, separator))


def as_tabs(block: bytes, separator: str, n_columns: int) -> bytes:
    """Whole lines with tabs between cells, and no quotes or spaces around them."""
    if separator == SPACES:
        row = rb"(?m)^" + rb"(\S+) +" * (n_columns - 1)
        return re.sub(row, lambda found: b"\t".join([*found.groups(), b""]), block) if n_columns else block
    old = separator.encode()
    to_tabs = bytes.maketrans(b"\t" + old, b" \t")
    if b'"' in block:
        pieces = _quoted_cell(old, n_columns).split(block.replace(b"\0", b""))
        # Join, mend and split again: a loop over the cells is several times slower.
        if len(pieces) > 1:
            quoted = b"\0".join(pieces[1::2]).replace(b'""', b'"').replace(b"\n", b" ").replace(b"\t", b" ")
            pieces[1::2] = quoted.split(b"\0")
        pieces[::2] = b"\0".join(pieces[::2]).translate(to_tabs).split(b"\0")
        block = b"".join(pieces)
    elif old != b"\t":
        block = block.translate(to_tabs)
    return PADDING.sub(b"", block) if b" " in block and _is_padded(block) else block


def _is_padded(block: bytes) -> bool:
    text = np.frombuffer(b"\n" + block + b"\n", np.uint8)
    spaces = np.flatnonzero(text == ord(" "))
    return bool(min(text[spaces - 1].min(), text[spaces + 1].min()) <= ord("\n"))


def split(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in as_tabs(line.encode(), separator, 0).decode().split("\t")]
