"""A file as users save it gives the same warehouse as the clean one, or a message that names the cause."""

import bz2
import csv
import gzip
import io
import struct
import zlib

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from somaticsql.loading import cells, text
from support import maf, tsv

CLEAN = maf(
    ("S1", 7, 1400, "A", "T", "BRAF", "Missense_Mutation", "p.V600E"),
    ("S2", "X", 20, "T", "-", "AR", "Frame_Shift_Del", "p.K7fs"),
    ("S3", "MT", 30, "T", "C", "CYB", "Silent", "p.L2="),
    Note=["one", "two", "three"],
)
EXPECTED = [
    ("S1", "7:1400:A:T", "BRAF", "missense_variant", "V600E"),
    ("S2", "X:20:T:-", "AR", "frameshift_variant", "K7fs"),
    ("S3", "MT:30:T:C", "CYB", "synonymous_variant", "L2="),
]
CALLS = "select sample_id, variant_id, gene, consequence, protein_change from calls order by all"
HEADER, BODY = CLEAN.split("\n", 1)
ROWS = [line.split("\t") for line in CLEAN.splitlines()]


def as_csv(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def bgzip_block(data):
    packed = zlib.compress(data, wbits=-15)
    head = b"\x1f\x8b\x08\x04\0\0\0\0\0\xff\x06\0BC\x02\0" + struct.pack("<H", len(packed) + 25)
    return head + packed + struct.pack("<II", zlib.crc32(data), len(data))


BGZIP = [bgzip_block(part.encode()) for part in (CLEAN[:150], CLEAN[150:], "")]
GZIP = gzip.compress(CLEAN.encode())
ZSTD = pa.compress(CLEAN.encode(), "zstd", asbytes=True)
FORMS = {
    "gzip": GZIP,
    "bgzip": b"".join(BGZIP),
    "zstd": ZSTD,
    "bzip2": bz2.compress(CLEAN.encode()),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "byte-order mark": "\ufeff" + CLEAN,
    "no last newline": CLEAN.rstrip(),
    "title": "Mutations, by sample\n\n#version 2.4\n" + CLEAN,
    "header case": HEADER.upper().replace("_", " ") + "\n" + BODY,
    "column order": tsv(*(row[::-1] for row in ROWS)),
    "concatenated": CLEAN + "#version 2.4\n" + CLEAN,
    "a column twice": tsv(*([*row, row[1]] for row in ROWS)),
    "commas": as_csv(ROWS),
    "semicolons": as_csv(ROWS, delimiter=";"),
    "all quoted": as_csv(ROWS, quoting=csv.QUOTE_ALL),
    "a cell of two lines": as_csv([*ROWS[:2], [*ROWS[2][:-1], 'a,\n"b"'], ROWS[3]]),
    "lone quotes": CLEAN.replace("one", '"one').replace("three", 'three"'),
    "lone quotes in csv": as_csv(ROWS).replace("one", '"one').replace("two", 'two"'),
    "hash": CLEAN.replace("one", "#1"),
    "surplus fields": CLEAN.replace("\n", "\t\t\n"),
    "trailing field dropped": CLEAN.replace("\ttwo", ""),
    "blank rows": CLEAN.replace("\n", "\n\n\t\t\n"),
    "padding": CLEAN.replace("\t", " \t "),
    "chromosomes": CLEAN.replace("\t7\t", "\tchr7\t").replace("\tX\t", "\t23\t").replace("\tMT\t", "\tchrM\t"),
    "builds": CLEAN.replace("GRCh38", "hg38", 1).replace("GRCh38", "38", 1),
    "lower case": CLEAN.replace("\tA\tT\t", "\ta\tt\t").replace("p.V600E", "p.Val600Glu"),
    "thousands": CLEAN.replace("1400", "1,400"),
}
REFUSED = {
    "cut gzip": (GZIP[:-12], "cut off or corrupt"),
    "wrong checksum": (GZIP[:-8] + b"\0\0\0\0" + GZIP[-4:], "cut off or corrupt"),
    "cut bgzip": (b"".join(BGZIP[:2]), "cut off or corrupt"),
    "cut zstd": (ZSTD[:-5], "cut off or corrupt"),
    "cut text": (CLEAN[:-16], "line 4: the file ends in the middle"),
    "empty": ("", "is empty"),
    "latin-1": (CLEAN.replace("two", "tw\xf6").encode("latin-1"), "line 3: this is not UTF-8"),
    "missing column": (
        CLEAN.replace("Chromosome", "Where"),
        "missing column Chromosome. Found: Tumor_Sample",
    ),
    "two disagreeing columns": (
        tsv([*ROWS[0], "Chromosome"], *([*row, "9"] for row in ROWS[1:])),
        "line 2: the two columns named Chromosome disagree",
    ),
    "a surplus value": (CLEAN.replace("two", "two\tmore"), "line 3: 11 fields, where the header has 10"),
    "a rounded position": (CLEAN.replace("1400", "1.40E+03"), "line 2: the position '1.40E+03'"),
    "a fractional position": (CLEAN.replace("1400", "1400.5"), "line 2: the position"),
    "not bases": (CLEAN.replace("\tA\tT\t", "\tA\tTRUE\t"), "line 2: the alternate allele 'TRUE'"),
    "unknown build": (CLEAN.replace("GRCh38\ttwo", "rn7\ttwo"), "line 3: unknown build 'rn7'"),
    "endless comments": (gzip.compress(b"#\n" * 600_000 + CLEAN.encode()), "limit of 500,000 lines"),
    "long comments": (gzip.compress((b"#" * 2**20 + b"\n") * 40 + CLEAN.encode()), "or 32 MB of comments"),
    "endless blank lines": (gzip.compress(CLEAN.encode() + b"\n" * 10**7), "limit of 1,100,000"),
    "too many columns": (HEADER + "\tx" * 50_000 + "\n", "limit of 50,000 columns"),
    "too long a line": (CLEAN + "x" * (text.MOST_LINE_BYTES + 1), "limit of 16 MB"),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_same_calls(project, form):
    assert project.add("calls.txt", FORMS[form]).build().rows(CALLS) == EXPECTED
    assert project.value("select count(*) from donors") == 3


@pytest.mark.parametrize("form", REFUSED)
def test_a_message_that_names_the_cause(project, form):
    content, cause = REFUSED[form]
    message = project.add("calls.txt", content).refusal()
    assert cause in message
    assert "calls.txt" in message


def test_every_line_is_accounted_for(project):
    calls = [("S1", 1, 1), ("S1", 1, 1), ("S1", 1, "x"), ("S2", 1, 2, "A", "N"), ("S2", 1, 3, "A", "A")]
    project.add("calls.maf", maf(*calls, ("S2", 1, 4, "A", ""), ("S2", 1, 5, "A", "<DEL>")) + "\n", allow_rejected=1)
    summary = "select n_lines, n_loaded, n_merged, n_filtered, n_rejected from load_summary"
    assert project.build().rows(summary) == [(8, 1, 1, 5, 1)]
    assert project.rows("select source, line from rejected_rows") == [("calls", 4)]
    assert project.values("select donor_id from donors order by 1") == ["S1", "S2"]


def test_extra_columns_are_reachable(project):
    project.add("calls.csv", as_csv([*ROWS[:2], [*ROWS[2][:-1], 'say "hi", twice']])).build()
    assert project.values("select fields['Note'] from source_fields order by line") == [
        "one",
        'say "hi", twice',
    ]


@settings(max_examples=200)
@given(
    st.lists(st.lists(st.text('ab,;"#', max_size=4), min_size=3, max_size=3), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_cells_agree_with_the_csv_module(rows, separator, quoting):
    written = as_csv(rows, delimiter=separator, quoting=quoting, lineterminator="\n")
    assert cells.as_tabs(written.encode(), separator, 3).decode() == tsv(*rows)
