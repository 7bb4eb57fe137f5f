"""The benchmarks' inputs, made once in benchmarks/data. All but the GDC files are SIMULATED."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
SHARED = HERE.parent.parent / "shared"
DATA = Path(os.environ.get("BENCHMARK_DATA", HERE / "data"))
GDC = sorted((SHARED / "data" / "tcga_gdc").glob("*.maf.gz"))


def project(name, *sources, more=""):
    folder = DATA / name
    folder.mkdir(parents=True, exist_ok=True)
    entries = ["".join(f"{key} = {json.dumps(str(value))}\n" for key, value in source.items()) for source in sources]
    (folder / "somaticsql.toml").write_text("".join(f"[[source]]\n{entry}" for entry in entries) + more)
    return folder


def cancer_type(path):
    return path.name.split(".")[0]


def gdc_sources(paths=GDC):
    return [{"path": path, "cancer_type": cancer_type(path)} for path in paths]


def icgc_like(n_millions, suffix="gz"):
    path = DATA / f"icgc{n_millions}.vcf.{suffix}"
    if not path.exists():
        DATA.mkdir(exist_ok=True)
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
