"""Small projects from literal rows, and the way to the real data."""

import json
import os
import random
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import somaticsql
from somaticsql.cli import main

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "somaticsql"]
MAF_COLUMNS = [
    "Tumor_Sample_Barcode",
    "Chromosome",
    "Start_Position",
    "Reference_Allele",
    "Tumor_Seq_Allele2",
    "Hugo_Symbol",
    "Variant_Classification",
    "HGVSp_Short",
    "NCBI_Build",
]
MAF_DEFAULTS = ["S1", 1, 100, "A", "T", "GENE1", "Missense_Mutation", "p.K1M", "GRCh38"]


def shared(name):
    path = (ROOT.parent / "shared" / "data" / name).resolve()
    if not path.exists():
        pytest.skip("the real data is not in ../shared/data")
    return path


def tsv(*rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


def maf(*calls, **extra):
    """A MAF. Each call gives the first of MAF_COLUMNS; `extra` gives a whole column each."""
    rows = [
        [*call, *MAF_DEFAULTS[len(call) :], *(values[n] for values in extra.values())] for n, call in enumerate(calls)
    ]
    return tsv([*MAF_COLUMNS, *extra], *rows)


def trainable_maf(seed, n_variants=900, prefix="S", signal=0.4):
    """SIMULATED calls, enough to train on: a variant after a T recurs more often, by `signal`."""
    draw = random.Random(seed)
    calls, contexts = [], []
    for number in range(n_variants):
        context = "".join(draw.choices("ACGT", k=5)) + "C" + "".join(draw.choices("ACGT", k=5))
        n_donors = draw.randint(2, 5) if draw.random() < 0.15 + signal * (context[4] == "T") else 1
        place = (draw.randint(1, 22), draw.randrange(10, 10**8), "C", "T", f"G{number % 50}")
        calls += [(f"{prefix}{donor}", *place) for donor in draw.sample(range(40), n_donors)]
        contexts += [context] * n_donors
    return maf(*calls, CONTEXT=contexts)


def vcf(*lines, samples="", meta=""):
    """A VCF on GRCh38, with spaces for tabs."""
    header = "#CHROM POS ID REF ALT QUAL FILTER INFO" + (f" FORMAT {samples}" if samples else "")
    body = tsv(*(line.split() for line in [header, *lines]))
    return f"##fileformat=VCFv4.2\n##contig=<ID=chr1,length=248956422>\n{meta}{body}"


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(str(value) if isinstance(value, Path) else value)


class Workspace:
    # A warehouse with no calls and no history. Building on a copy of it spares creating every view in every test.
    start = None

    def __init__(self, folder):
        self.folder = folder
        self.sources = []
        self.settings = {}

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def add(self, path, content=None, **settings):
        if content is not None:
            self.write(path, content)
        self.sources.append({"path": path, **settings})
        return self

    def save(self, **settings):
        self.settings |= settings
        entries = {**self.settings, "source": self.sources}
        self.write("somaticsql.toml", "".join(f"{key} = {toml(value)}\n" for key, value in entries.items()))
        return self

    def set_train(self, lines):
        """Replace the end of a project file, from [train] on."""
        settings = self.folder / "somaticsql.toml"
        settings.write_text(f"{settings.read_text().split('[train]')[0]}[train]\n{lines}\n")
        return self

    def build(self, is_clean=False, **settings):
        if self.start and not is_clean and not os.path.lexists(self.folder / "warehouse.duckdb"):
            self.write("warehouse.duckdb", self.start)
        somaticsql.build(self.save(**settings).folder)
        return self

    def with_calls(self, *calls, **extra):
        return self.add("calls.maf", maf(*calls, **extra), cancer_type="SKCM").build()

    def refusal(self, **settings):
        with pytest.raises(somaticsql.InputError) as caught:
            self.build(**settings)
        return str(caught.value)

    def rows(self, sql, *parameters):
        with somaticsql.connect(self.folder) as db:
            return db.execute(sql, parameters).fetchall()

    def values(self, sql, *parameters):
        return [row[0] for row in self.rows(sql, *parameters)]

    def value(self, sql, *parameters):
        (value,) = self.values(sql, *parameters)
        return value

    def cli(self, *arguments, input=None):
        return CliRunner().invoke(main, ["-C", str(self.folder), *map(str, arguments)], input, catch_exceptions=False)
