"""GC content and CpG in windows of the reference sequence."""

from functools import partial

import numpy as np

from somaticsql.features.sites import BASES, NO_BASE, REACH, Feature, Sites, Values
from somaticsql.reference.genome import Bases

WIDTHS = [20, 40, 60, 80, 100, 200, 500, 1000, 2000]
SPAN = 2048  # a whole number of 64-bit words, with the variant in the middle
ROWS_IN_CACHE = 256
MEASURES = {
    "GCContent": ("gc_percent", "Percentage of G and C"),
    "CpGCount": ("cpg_count", "Number of CpGs"),
    "CpG_obs_exp": ("cpg_ratio", "CpGs observed over expected"),
}


def _bits(is_set: Values) -> Values:
    return np.packbits(np.ascontiguousarray(is_set), axis=-1, bitorder="little").view("<u8")


def _letters(sites: Sites, rows: slice) -> Bases:
    if sites.genome:
        return sites.genome.windows(sites.rows["chrom"][rows], sites.positions[rows] - SPAN // 2, SPAN)
    near = np.frombuffer(f"{BASES}N".encode(), np.uint8)[sites.wild_type[:, rows].T]
    return np.pad(near, [(0, 0), (SPAN // 2 - REACH, SPAN // 2 - REACH - 1)])


def _bit_planes(sites: Sites) -> Values:
    """Where the window has C, G and the C of a CG: one bit per base, one row per word."""
    c, g = np.empty((2, len(sites), SPAN // 64), "<u8")
    for start in range(0, len(sites), ROWS_IN_CACHE):
        rows = slice(start, start + ROWS_IN_CACHE)
        letters = _letters(sites, rows)
        c[rows], g[rows] = _bits(letters == ord("C")), _bits(letters == ord("G"))
    g_next = g >> 1
    g_next[:, :-1] |= g[:, 1:] << 63
    return np.stack([c.T, g.T, (c & g_next).T])


def _counts(sites: Sites, width: int) -> Values:
    """The numbers of C, G and CG, and the window's length once clipped to the chromosome."""
    offsets = np.arange(SPAN) - SPAN // 2
    counts = []
    for plane, end in zip(sites.shared(_bit_planes), (width // 2, width // 2, width // 2 - 1), strict=True):
        mask = _bits((offsets >= -width // 2) & (offsets < end))
        words = np.flatnonzero(mask)
        counts.append(np.bitwise_count(plane[words] & mask[words, None]).sum(axis=0, dtype=np.int16))
    if sites.genome:
        last = np.minimum(sites.positions + width // 2 - 1, sites.genome.lengths(sites.rows["chrom"]))
        length = last - np.maximum(sites.positions - width // 2, 1) + 1
        is_known = sites.wild_type[REACH] != NO_BASE
    else:
        length = np.full(len(sites), width)
        is_known = (sites.wild_type[:width] != NO_BASE).all(axis=0) & (width <= 2 * REACH)
    return np.where(is_known, [*counts, length], np.nan)


def _values(sites: Sites, width: int, measure: str) -> Values:
    n_c, n_g, n_cpg, length = sites.shared(_counts, width)
    if measure == "GCContent":
        return np.round(100 * (n_c + n_g) / length, 2)
    return n_cpg if measure == "CpGCount" else np.round(n_cpg * length / np.maximum(n_c * n_g, 1), 2)


def features() -> list[Feature]:
    return [
        Feature(
            f"{name}_{width}",
            "gc",
            f"{description} in the {width} reference bases around the variant.",
            partial(_values, width=width, measure=measure),
            paper_name=f"{width}{measure}",
            is_selected=f"{width}{measure}" not in ("40CpGCount", "80CpGCount"),
            reach=width // 2,
        )
        for width in WIDTHS
        for measure, (name, description) in MEASURES.items()
    ]
