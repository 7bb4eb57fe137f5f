"""Read every view of a warehouse with whichever DuckDB is installed. `make wheel-check` runs it under 1.4."""

import sys

import duckdb

db = duckdb.connect(sys.argv[1], read_only=True)
views = [
    name
    for (name,) in db.sql("select schema_name || '.' || view_name from duckdb_views() where not internal").fetchall()
]
for relation in [
    *views,
    "gene_frequency('ONC1')",
    "gene_variants('ONC1')",
    "gene_pairs('SKIN')",
    "compare_cohorts('SKIN', 'LUNG')",
]:
    db.sql(f"select max(hash(own)) from {relation} as own").fetchall()
print(f"DuckDB {duckdb.__version__} read {len(views)} views.")
