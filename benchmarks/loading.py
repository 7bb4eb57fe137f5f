"""Whole `somaticsql build`, beside each peer."""

import os
import shutil
import sys
from itertools import cycle

import inputs
from timing import SOMATICSQL, measure, print_row

PANDAS = """
import sys, pandas
calls = pandas.concat(pandas.read_csv(path, sep="\\t", low_memory=False).assign(file=path) for path in sys.argv[1:])
calls["donor"] = calls.Tumor_Sample_Barcode.str[:12]
calls.groupby(["file", "Chromosome", "Start_Position", "Reference_Allele", "Tumor_Seq_Allele2"]).donor.nunique()
"""
POLARS_BIO = "import sys, polars_bio; polars_bio.scan_vcf(sys.argv[1]).sink_parquet(sys.argv[2])"


def build(folder, repeats=3):
    return measure(SOMATICSQL, "-C", folder, "build", before=lambda: inputs.clean(folder), repeats=repeats)


def gdc():
    eight = build(inputs.project("gdc", *inputs.gdc_sources()))
    print_row("build: eight GDC files", eight, "pandas", measure(sys.executable, "-c", PANDAS, *inputs.GDC))
    new = inputs.DATA / "gdc_init"
    started = measure(SOMATICSQL, "-C", new, "init", *inputs.GDC, before=lambda: shutil.rmtree(new, ignore_errors=True))
    print_row("init: eight GDC files", started)
    small = build(inputs.project("gdc_small_files", *inputs.gdc_in_small_files()))
    print_row("build: the same rows in 4,000 files", small, "the eight files", eight)


def one_row():
    versions = cycle([2, 1])
    first = build(folder := inputs.one_row(), 5)
    again = measure(SOMATICSQL, "-C", folder, "build", repeats=5)
    changed = measure(SOMATICSQL, "-C", folder, "build", repeats=5, before=lambda: inputs.one_row(next(versions)))
    for work, own in [("the first time", first), ("again", again), ("with another row", changed)]:
        print_row(f"build: one row, {work} ({own.cpu_seconds:.2f} s of CPU)", own)


def icgc_all():
    path = inputs.icgc_like(4)
    # polars-bio pins its own Polars, so it runs from another environment.
    python = os.environ.get("POLARS_BIO_PYTHON")
    peer = python and measure(python, "-c", POLARS_BIO, path, inputs.DATA / "peer.parquet", repeats=2)
    print_row("build: 4M ICGC records, all", build(inputs.project("icgc4", {"path": path}), 2), "polars-bio", peer)


def icgc_missense():
    for suffix in ("gz", "bgz"):
        path = inputs.icgc_like(20, suffix)
        ours = build(inputs.project("icgc20", {"path": path, "keep": "missense"}), 2)
        peer = measure("bcftools", "view", "--threads", 2, "-i", 'INFO/CONSEQUENCE~"missense_variant"', path, repeats=1)
        print_row(f"build: 20M ICGC records, missense, {suffix}", ours, "bcftools", peer)


def icgc_whole():
    for keep in ("missense", "all"):
        folder = inputs.project("icgc82", {"path": inputs.icgc_like(82), "keep": keep})
        print_row(f"build: 82M ICGC records, {keep}", build(folder, 1))
