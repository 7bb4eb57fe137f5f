"""The rows of raw.usual_numbering, from sql/load/usual_numbering.toml."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from somaticsql.folders import read_knowledge


def usual_numbering() -> Iterator[dict[str, Any]]:
    for gene, known in read_knowledge("usual_numbering").items():
        former, swissprot = known.get("former_symbol"), known.get("swissprot")
        for build, moved in [("GRCh38", 0), ("GRCh37", known["grch37"])]:
            ends = [[int(pos) + moved for pos in exon.split("-")] for exon in known["exons"].split()]
            offsets = accumulate((abs(end - start) + 1 for start, end in ends), initial=0)
            usual = {
                "transcript": known["transcript"],
                "chrom": known["chrom"],
                "first_pos": min(map(min, ends)),
                "last_pos": max(map(max, ends)),
                "is_reverse": ends[0][0] > ends[0][1],
                "first_residue": known.get("first", 1),
                "shifts": known["shifts"],
                "exons": [
                    {"first_pos": min(own), "last_pos": max(own), "cds_offset": offset}
                    for own, offset in zip(ends, offsets, strict=False)
                ],
                "swissprot": swissprot or {"accession": "", "shift": 0, "from_residue": 1},
            }
            row = {"build": build, "gene": gene, "former_symbol": former, "why": known["why"], "usual": usual}
            for symbol in filter(None, [gene, former, swissprot and swissprot["accession"]]):
                yield row | {"written": symbol}
