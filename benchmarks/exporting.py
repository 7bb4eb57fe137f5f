"""Features on a SIMULATED genome of real size, and a SIMULATED track."""

import struct

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet
import pybigtools

import inputs
import somaticsql
from querying import timed
from somaticsql.reference.genome import Genome
from somaticsql.reference.track import Track
from timing import SOMATICSQL, measure, print_row

LENGTH = 140_000_000
CHROMS = [str(n) for n in range(1, 23)]
TABLES = inputs.SHARED / "data" / "features"
N_VARIANTS = 135_648


def genome_file(random):
    path = inputs.DATA / "genome.2bit"
    if not path.exists():
        with path.open("wb") as file:
            file.write(struct.pack("<4I", 0x1A412743, 0, len(CHROMS), 0))
            start = 16 + sum(5 + len(name) for name in CHROMS)
            for n, name in enumerate(CHROMS):
                file.write(bytes([len(name)]) + name.encode() + struct.pack("<I", start + n * (16 + LENGTH // 4)))
            for _ in CHROMS:
                file.write(struct.pack("<4I", LENGTH, 0, 0, 0) + random.bytes(LENGTH // 4))
    return path


def export():
    random = np.random.default_rng(0)
    genome = genome_file(random)
    for n_variants in (N_VARIANTS, 10 * N_VARIANTS):
        chroms, positions = random.choice(CHROMS, n_variants), random.integers(1, LENGTH, n_variants)
        ref = pl.Series(Genome(genome).windows(pa.array(chroms), positions, 1).view("S1").ravel()).cast(pl.String)
        old, new = (pl.Series(random.choice(list(letters), n_variants)) for letters in ("ACDEFGHIKL", "MNPQRSTVWY"))
        variants = pl.DataFrame({"chrom": chroms, "pos": positions, "ref": ref, "protein_change": old + "9" + new})
        resources = f'''[resources]\ngenome = "{genome}"\ndna_shape = "{TABLES}/QueryTable.dat"
            dinucleotides = "{TABLES}/dinucleotidePropertyTable.csv"\n'''
        folder = inputs.project(f"features{n_variants}", {"path": "x.csv", "build": "38"}, more=resources)
        variants.with_columns(alt=ref.replace(list("ACGT"), list("CATG")), n_donors=1).write_csv(folder / "x.csv")
        somaticsql.build(folder)
        out = folder / "out.parquet"
        whole = measure(SOMATICSQL, "-C", folder, "export", "--features", "paper", "-o", out, repeats=2)
        api = timed(lambda folder=folder: somaticsql.export(folder, features="paper"), 2)
        matrix = pyarrow.parquet.read_table(out)
        writing = timed(lambda matrix=matrix, out=out: pyarrow.parquet.write_table(matrix, out), 2)
        print_row(f"export: {n_variants:,} variants, `paper` set", whole, "writing the matrix", writing)
        print_row("the same, as a frame", api, "writing the matrix", writing)


def one_by_one(path, starts):
    reader = pybigtools.open(str(path))
    return [reader.values("chr1", at, at + 1) for at in starts.tolist()]


def track():
    """One value per base over 5 million, with variants as dense as in real exons or as sparse as in the genome."""
    random, path, length = np.random.default_rng(0), inputs.DATA / "track.bw", 5_000_000
    if not path.exists():
        spans = (("chr1", at, at + 1, value) for at, value in enumerate(random.normal(size=length).round(3).tolist()))
        pybigtools.open(str(path), "w").write({"chr1": length}, spans)
    somaticsql.build(folder := inputs.one_row())
    db = somaticsql.connect(folder)
    for name, spacing in [("one variant in 250 bases", 250), ("one in 20,000", 20_000)]:
        starts = np.sort(random.integers(0, length, length // spacing))
        each = timed(lambda starts=starts: one_by_one(path, starts))
        ours = timed(lambda starts=starts: Track(db, path).values(pa.array(["1"] * len(starts)), starts + 1))
        print_row(f"a track, {name}", ours, "pybigtools, one look-up each", each)
