import csv
import random
import struct
from collections import Counter

import numpy as np
import polars as pl
import py2bit
import pyarrow as pa
import pybigtools
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import somaticsql
from somaticsql.reference.genome import Genome
from somaticsql.reference.track import Track
from support import Workspace, maf, shared, tsv

ALL_VARIANTS = "select variant_id from variants"


def read_table(name):
    with shared(name).open() as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.fixture(scope="module")
def known(tmp_path_factory):
    """The authors' variants by id, and a project that has only their contexts and amino acids."""
    answers = {
        f"{row['chrom'][3:]}:{row['pos']}:{row['ref']}:{row['alt']}": row
        for row in read_table("features/tcga_known_answers.tsv")
    }
    rows = [["s", *key.split(":"), row["context"], f"{row['wt_aa']}1{row['mut_aa']}"] for key, row in answers.items()]
    project = Workspace(tmp_path_factory.mktemp("known"))
    project.add("x.tsv", tsv(["sample", "chrom", "pos", "ref", "alt", "context", "protein_change"], *rows), build=38)
    tables = {"dna_shape": "QueryTable.dat", "dinucleotides": "dinucleotidePropertyTable.csv"}
    return answers, project.build(resources={name: shared(f"features/{file}") for name, file in tables.items()})


def test_the_authors_values(known):
    answers, project = known
    ours = somaticsql.export(project.folder, sql=ALL_VARIANTS, features="all")
    names = dict(project.rows("select paper_name, name from feature_catalog where feature_group != 'kernel'"))
    columns = [name for name in next(iter(answers.values())) if name in names]
    others = [name for name in list(next(iter(answers.values())))[8:] if name not in names]
    assert all("Heider" in name or name[-2:] in ("_w", "_x", "_y", "_z") for name in others)
    for column in columns:
        expected = np.array([answers[key][column] or "nan" for key in ours["variant_id"]], float)
        # The authors' copy of some scales has two decimals.
        assert ours[names[column]].to_numpy() == pytest.approx(
            expected, abs=0.0051 if "_AA_" in column else 1e-4, nan_ok=True
        ), column
    assert len(columns) > 250


def test_the_paper_set_is_the_papers_less_three_scales(known):
    selected = {row["name"] for row in read_table("features/selected_features.tsv")}
    ours = known[1].values("select paper_name from feature_catalog where is_in_paper")
    assert sorted(ours) == sorted(name for name in selected if "Heider" not in name)
    assert len(ours) == 348


def two_bit(contigs):
    """A 2bit file, by UCSC's description."""
    index, body = b"", b""
    for name, bases in contigs.items():
        start = 16 + sum(5 + len(other) for other in contigs) + len(body)
        index += bytes([len(name)]) + name.encode() + struct.pack("<I", start)
        gaps = [at for at, base in enumerate(bases) if base == "N"]
        codes = [max("TCAG".find(base), 0) for base in bases + "T" * (-len(bases) % 4)]
        body += struct.pack(f"<{4 + 2 * len(gaps)}I", len(bases), len(gaps), *gaps, *[1] * len(gaps), 0, 0)
        body += bytes(a << 6 | b << 4 | c << 2 | d for a, b, c, d in zip(*[iter(codes)] * 4, strict=True))
    return struct.pack("<4I", 0x1A412743, 0, len(contigs), 0) + index + body


def fasta(contigs, width=60):
    return "".join(
        f">{name}\n" + "".join(bases[at : at + width] + "\n" for at in range(0, len(bases), width))
        for name, bases in contigs.items()
    )


@settings(max_examples=40)
@given(
    st.lists(st.text("ACGTN", min_size=1, max_size=150), min_size=1, max_size=2),
    st.integers(1, 70),
    st.integers(1, 80),
)
def test_genome_windows_equal_slices(tmp_path_factory, sequences, line_width, width):
    folder = Workspace(tmp_path_factory.mktemp("genome"))
    contigs = {f"c{n}": bases for n, bases in enumerate(sequences)}
    paths = [
        folder.write("g.2bit", two_bit(contigs)),
        folder.write("g.fa", fasta(contigs, line_width).lower()),
    ]
    assert py2bit.open(str(paths[0])).sequence("c0") == contigs["c0"]
    places = [(name, start) for name in [*contigs, "other"] for start in range(-90, 170, 7)]
    expected = [("N" * 100 + contigs.get(name, "")).ljust(400, "N")[99 + start :][:width] for name, start in places]
    for path in paths:
        found = Genome(path).windows(pa.array([name for name, _ in places]), np.array([at for _, at in places]), width)
        assert [row.tobytes().decode() for row in found] == expected


def test_gc_and_kernel_equal_their_definitions(project):
    draw = random.Random(3)
    bases = "".join(draw.choices("ACGT", [2, 3, 3, 2], k=2500)) + "NNNN" + "".join(draw.choices("AT", k=300))
    project.write("g.2bit", two_bit({"chr1": bases}))
    snvs = {pos: draw.choice("ACGT".replace(bases[pos - 1], "")) for pos in [6, 1200, 2490, 2700, *range(900, 930)]}
    project.add(
        "x.tsv",
        tsv(
            ["sample", "chrom", "pos", "ref", "alt"],
            *[["s", 1, pos, bases[pos - 1], alt] for pos, alt in snvs.items()],
        ),
    )
    project.build(build="GRCh38", resources={"genome": "g.2bit"})
    for row in somaticsql.export(project.folder, sql=ALL_VARIANTS, features="gc,kernel").to_dicts():
        at = row["pos"] - 1
        for width in (20, 40, 60, 80, 100, 200, 500, 1000, 2000):
            window = bases[max(at - width // 2, 0) : at + width // 2]
            c, g, cpg = (window.count(word) for word in ("C", "G", "CG"))
            expected = [100 * (c + g) / len(window), cpg, cpg * len(window) / (c * g) if c * g else 0]
            assert [row[f"{name}_{width}"] for name in ("gc_percent", "cpg_count", "cpg_ratio")] == pytest.approx(
                expected, abs=0.0051
            )
        for width, k in [(size, k) for size in range(2, 11, 2) for k in range(1, size)]:
            left, right = bases[at - width // 2 : at], bases[at + 1 : at + width // 2]
            a, b = (
                Counter((left + base + right)[i : i + k] for i in range(width - k + 1))
                for base in (row["ref"], row["alt"])
            )
            expected = [sum(s[word] * t[word] for word in s) for s, t in [(a, a), (a, b), (b, a), (b, b)]]
            assert [row[f"kernel_{width}_{k}_{pair}"] for pair in "wxyz"] == expected


def track_values(empty, path, chrom, starts):
    with somaticsql.connect(empty.folder) as db:
        return Track(db, path).values(pa.array([chrom] * len(starts)), np.array(starts) + 1)


def test_a_track_with_gaps(empty, tmp_path):
    spans = [(chrom, 5 * n, 5 * n + 1 + n % 4, n / 8) for chrom in ("chr1", "chrM") for n in range(1, 3000)]
    pybigtools.open(str(tmp_path / "t.bw"), "w").write({"chr1": 20_000, "chrM": 16_569}, iter(spans))
    known = {at: value for _, start, end, value in spans for at in range(start, end)}
    starts = [*range(19_000, -40, -37), 5, 5]
    expected = [known.get(start, np.nan) for start in starts]
    assert track_values(empty, tmp_path / "t.bw", "MT", starts) == pytest.approx(expected, nan_ok=True)
    assert np.isnan(track_values(empty, tmp_path / "t.bw", "2", starts)).all()


def test_a_real_track(empty):
    path, starts = shared("reference/bxpython_test.bw"), list(range(10_000, 22_000, 53))
    expected = [pybigtools.open(str(path)).values("chr1", start, start + 1, fillna=None)[0] for start in starts]
    assert track_values(empty, path, "1", starts) == pytest.approx(np.array(expected), nan_ok=True)
    assert np.isfinite(expected).any()


@pytest.mark.parametrize("n_bytes", [0, 10, 100, 4000])
def test_a_track_that_is_cut_off_is_refused(empty, tmp_path, n_bytes):
    spans = (("chr1", n, n + 1, n / 7) for n in range(9000))
    pybigtools.open(str(tmp_path / "t.bw"), "w").write({"chr1": 20_000}, spans)
    (tmp_path / "cut.bw").write_bytes((tmp_path / "t.bw").read_bytes()[:n_bytes])
    with pytest.raises(somaticsql.InputError, match=r"cut\.bw"):
        track_values(empty, tmp_path / "cut.bw", "1", [8000])


def test_columns_and_models_as_features(project):
    project.write("sql/mine.sql", "select variant_id, pos * 2 as twice from variants where pos > 1")
    project.settings["features"] = {"columns": ["My score"], "models": ["mine"]}
    project.with_calls(("a", 1, 1), ("a", 1, 5), **{"My score": ["0,5", "NA"], "SIFT": ["", "deleterious(0.25)"]})
    found = somaticsql.export(project.folder, cohort="SKCM", features="columns,models,vep")
    assert found["column_My_score", "mine_twice", "sift"].rows() == [(0.5, None, None), (None, 10, 0.25)]


def test_features_never_come_from_another_datasets_record(project):
    project.add(
        "b.tsv",
        tsv(["sample", "chrom", "pos", "ref", "alt", "context"], ["b", 1, 100, "A", "T", "CCCCCACCCCC"]),
        dataset="b",
        build=38,
    )
    project.with_calls(("a",))
    assert somaticsql.export(project.folder, cohort="SKCM", features="context")["left1_is_G"].to_list() == [None]


@pytest.mark.parametrize("suffix", ["parquet", "arrow", "tsv"])
def test_files_equal_the_frame(demo, tmp_path, suffix):
    path = tmp_path / f"x.{suffix}"
    result = demo.cli("export", "--cohort", "KIDNEY", "--features", "paper", "-o", path)
    assert "Left out 109 of shape" in result.stderr
    frame = somaticsql.export(demo.folder, cohort="KIDNEY", features="paper")
    readers = {"parquet": pl.read_parquet, "arrow": pl.read_ipc}
    assert readers.get(suffix, lambda path: pl.read_csv(path, separator="\t", schema=frame.schema))(path).equals(frame)
    assert frame.columns[:5] == ["variant_id", "chrom", "pos", "ref", "alt"]
    assert len(frame) == demo.value("select n_variants from cohorts where cohort = 'KIDNEY'")


def test_a_damaged_track_and_two_of_one_name_are_refused(empty, project):
    path = project.folder / "t.bw"
    pybigtools.open(str(path), "w").write({"chr1": 99_999}, (("chr1", n, n + 1, n / 7) for n in range(50_000)))
    project.add("a.maf", maf(("a",)))
    assert "differ only in case or punctuation" in project.refusal(resources={"tracks": {"a-b": "t.bw", "a_b": "t.bw"}})
    whole = path.read_bytes()
    path.write_bytes(whole[:5_000] + bytes(50_000) + whole[55_000:])
    with pytest.raises(somaticsql.InputError, match="cut off or corrupt"):
        track_values(empty, path, "1", list(range(50_000)))
