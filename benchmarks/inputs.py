"""The benchmarks' inputs, made once in benchmarks/data. All but the GDC files are SIMULATED."""

import gzip
import json
import os
import shutil
import subprocess
import sys
from itertools import islice
from pathlib import Path

import polars as pl
from isal import igzip

HERE = Path(__file__).resolve().parent
SHARED = HERE.parent.parent / "shared"
DATA = Path(os.environ.get("BENCHMARK_DATA", HERE / "data"))
DATA.mkdir(exist_ok=True)
GDC = sorted((SHARED / "data" / "tcga_gdc").glob("*.maf.gz"))
LABELS = [
    {"path": SHARED / "data/labels" / name}
    for name in ("catalog_of_validated_oncogenic_mutations.tsv", "humsavar.txt.gz")
]
PROTEINS = f'[resources]\nproteins = "{SHARED}/data/reference/swissprot_human.fasta.gz"\n'


def clean(folder):
    """Forget all that earlier runs left, so that nothing is skipped."""
    (folder / "warehouse.duckdb").unlink(missing_ok=True)
    shutil.rmtree(folder / ".somaticsql", ignore_errors=True)


def project(name, *sources, more="", build=None):
    folder = DATA / name
    folder.mkdir(parents=True, exist_ok=True)
    entries = ["".join(f"{key} = {json.dumps(str(value))}\n" for key, value in source.items()) for source in sources]
    (folder / "somaticsql.toml").write_text(
        f'build = "{build}"\n' * bool(build) + "".join(f"[[source]]\n{entry}" for entry in entries) + more
    )
    return folder


def one_row(version=1):
    folder = project("one_row", {"path": "a.maf"})
    with gzip.open(GDC[0]) as lines:
        header, *rows = islice(lines, 3)
    (folder / "a.maf").write_bytes(header + rows[version - 1])
    return folder


def cancer_type(path):
    return path.name.split(".")[0]


def gdc_sources(paths=GDC):
    return [{"path": path, "cancer_type": cancer_type(path)} for path in paths]


def icgc_like(n_millions, suffix="gz"):
    path = DATA / f"icgc{n_millions}.vcf.{suffix}"
    if not path.exists():
        plain = path.with_suffix("")
        subprocess.run([sys.executable, SHARED / "tools" / "icgc_like.py", plain, str(n_millions * 10**6)], check=True)
        compressor = ["bgzip", "-@2"] if suffix == "bgz" else [sys.executable, "-m", "isal.igzip", "-2"]
        with path.open("wb") as out:
            subprocess.run([*compressor, "-c", plain], stdout=out, check=True)
        plain.unlink()
    return path


def gdc_in_small_files():
    """The GDC rows in 4,000 gzip files, a folder per cancer type."""
    for path in GDC:
        folder = DATA / "small_files" / cancer_type(path)
        if not folder.exists():
            folder.mkdir(parents=True)
            header, *lines = gzip.decompress(path.read_bytes()).splitlines(keepends=True)
            for n in range(500):
                part = lines[n * len(lines) // 500 : (n + 1) * len(lines) // 500]
                (folder / f"{n}.maf.gz").write_bytes(gzip.compress(header + b"".join(part), 6))
    return gdc_sources(sorted((DATA / "small_files").iterdir()))


def gdc_tenfold():
    """Each GDC file with nine copies of its donors, whose positions are shifted so that most variants stay rare."""
    paths = [DATA / "tenfold" / path.name for path in GDC]
    for real, path in zip(GDC, paths, strict=True):
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            calls = pl.read_csv(real, separator="\t", infer_schema=False, quote_char=None)
            with igzip.open(path, "wb") as file:
                for copy in range(10):
                    shifted = calls.with_columns(
                        pl.col("Start_Position").cast(int) + 1009 * copy,
                        pl.col("Tumor_Sample_Barcode").str.replace("TCGA", f"COPY{copy}" if copy else "TCGA"),
                    )
                    file.write(shifted.write_csv(separator="\t", quote_style="never", include_header=not copy).encode())
    return gdc_sources(paths)
