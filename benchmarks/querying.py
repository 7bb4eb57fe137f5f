"""Queries, the report and rebuilds, on the GDC warehouse and on ten times its rows."""

import gzip
import re
import sys
import time

import inputs
import loading
import somaticsql
from timing import SOMATICSQL, Measure, measure, print_row

BARE = "import sys, duckdb; duckdb.connect(sys.argv[1], read_only=True).sql(sys.argv[2]).show()"
LOOK_UPS = {
    "a gene's variants": "from variants where gene = 'BRAF'",
    "a gene's calls": "from calls where gene = 'BRAF'",
    "a gene, n of N": "from gene_frequency('BRAF')",
    "gene_variants": "from gene_variants('BRAF')",
    "gene_variants of the longest gene": "from gene_variants('TTN')",
    "change_frequency": "from change_frequency('KRAS', 'G12D')",
    "region_variants": "from region_variants('chr17:7,673,700-7,673,850')",
    "a variant, n of N": "from donor_counts where variant_id = '7:140753336:A:T'",
}
RECIPES = re.findall(r"```sql\n(.*?)```", (inputs.HERE.parent / "docs" / "cookbook.md").read_text(), re.DOTALL)


def timed(work, repeats=3):
    def once():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return Measure(min(once() for _ in range(repeats)), 0)


def whole_project(size, calls, extra_source):
    lists = [{"path": inputs.SHARED / "data/genes/vogelstein_oncogenes.txt"}, *inputs.LABELS]
    folder = inputs.project(f"whole_{size}", *calls, *lists, more=inputs.PROTEINS)
    full = loading.build(folder, 1 if size == "10x" else 3)
    print_row(f"{size}: build, with labels", full)
    for command in ("train", "audit"):
        print_row(f"{size}: {command}", measure(SOMATICSQL, "-C", folder, command, repeats=1))
    report = measure(SOMATICSQL, "-C", folder, "report", repeats=1)
    print_row(f"{size}: report ({(folder / 'report.html').stat().st_size / 1e6:.1f} MB)", report)
    for command in (["run"], ["status"], ["export", "--cohort", "SKCM", "-o", folder / "out.parquet"]):
        print_row(
            f"{size}: {command[0]}" + ", nothing changed" * (command == ["run"]),
            measure(SOMATICSQL, "-C", folder, *command, repeats=2),
        )
    predict = ["predict", inputs.SHARED / "data/tcga_gdc/KIRC.maf.gz", "-o", folder / "out.tsv"]
    print_row(f"{size}: predict 22,316 calls", measure(SOMATICSQL, "-C", folder, *predict, repeats=1))

    sql = LOOK_UPS["a gene's variants"]
    bare = measure(sys.executable, "-c", BARE, folder / "warehouse.duckdb", sql, repeats=7)
    print_row(f"{size}: query", measure(SOMATICSQL, "-C", folder, "query", sql, repeats=7), "a bare script", bare)
    print_row(f"{size}: somaticsql.query()", timed(lambda: somaticsql.query(sql, folder)))
    with somaticsql.connect(folder) as db:
        for name, sql in LOOK_UPS.items():
            print_row(f"{size}: SQL, {name}", timed(lambda sql=sql: db.sql(sql).fetchall()))
        times = {sql: timed(lambda sql=sql: db.sql(sql).fetchall(), 2) for sql in RECIPES}
        slowest = max(times, key=lambda sql: times[sql].seconds)
        print_row(f"{size}: SQL, slowest recipe ({re.search(r'from ([a-z_]+)', slowest)[1]})", times[slowest])

    inputs.project(folder.name, *calls, extra_source, *lists, more=inputs.PROTEINS)
    print_row(
        f"{size}: build, one more small file",
        measure(SOMATICSQL, "-C", folder, "build", repeats=1),
        "a full build",
        full,
    )


def small_source():
    path = inputs.DATA / "one_more.maf"
    path.write_bytes(
        gzip.decompress((inputs.SHARED / "data/gdc_aliquot/one_aliquot.maf.gz").read_bytes()).replace(
            b"RP-A694", b"ZZ-0000"
        )
    )
    return {"path": path, "cancer_type": "SKCM"}


def commands():
    print_row(
        "demo",
        measure(SOMATICSQL, "demo", inputs.DATA / "demo", repeats=1, before=lambda: inputs.clean(inputs.DATA / "demo")),
    )
    whole_project("1x", inputs.gdc_sources(), small_source())


def commands_tenfold():
    whole_project("10x", inputs.gdc_tenfold(), small_source())
