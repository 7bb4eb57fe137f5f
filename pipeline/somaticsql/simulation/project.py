"""Write the simulated project's files."""

from pathlib import Path

import numpy as np
import polars as pl

from somaticsql.project.settings import PROJECT_FILE
from somaticsql.simulation import reference
from somaticsql.simulation.genome import possible_snvs, simulate_genome
from somaticsql.simulation.labels import simulate_labels, simulate_predictors
from somaticsql.simulation.tumours import CANCER_TYPES, as_maf, simulate_calls, with_selection

SEED = 7
SETTINGS = (
    """\
# Written by `somaticsql demo`. Everything in data/ is SIMULATED.
title = "Demo"
simulated = true
build = "GRCh38"
"""
    + "".join(f'\n[[source]]\npath = "data/{name}.maf"\ncancer_type = "{name}"\n' for name in CANCER_TYPES)
    + "".join(
        f'\n[[source]]\npath = "data/{name}"\n'
        for name in ("clinical.tsv", "labels.tsv", "predictors.tsv", "drivers.txt")
    )
    + """
[resources]
genome = "data/genome.fa"
gene_model = "data/genes.gtf"
proteins = "data/proteins.fa"
tracks = { conservation = "data/conservation.bw" }

[train]
compare = true
"""
)
OLDER_DONORS = """\
-- A cohort of your own: donors over 60 who are not hypermutated.
select donor_id
from donors
inner join clinical using (dataset, donor_id)
where attribute = 'age' and value::integer > 60 and not is_hypermutated
"""


def write_project(folder: Path) -> None:
    data = folder / "data"
    data.mkdir(parents=True, exist_ok=True)
    (folder / PROJECT_FILE).write_text(SETTINGS, encoding="utf-8")
    (folder / "sql" / "cohorts").mkdir(parents=True, exist_ok=True)
    (folder / "sql" / "cohorts" / "over_60.sql").write_text(OLDER_DONORS, encoding="utf-8")
    random = np.random.default_rng(SEED)
    genome = simulate_genome(random)
    snvs = with_selection(possible_snvs(genome), random)
    reference.write_reference(genome, snvs, data, random)

    calls = {name: simulate_calls(snvs, name, random) for name in CANCER_TYPES}
    labels = simulate_labels(snvs, random)
    donors = pl.concat(calls.values()).select(donor_id=pl.col("sample").unique(maintain_order=True))
    tables = {f"{name}.maf": as_maf(own) for name, own in calls.items()} | {
        "clinical.tsv": donors.with_columns(age=random.normal(60, 11, len(donors)).astype(int)),
        "labels.tsv": labels["gene", "protein_change", "label"],
        "predictors.tsv": simulate_predictors(labels, random),
        "drivers.txt": genome.genes.filter(pl.col("role") != "SIM")["gene", "role"],
    }
    for name, table in tables.items():
        table.write_csv(data / name, separator="\t")
    # A caller's raw output, with no annotation, to try `predict` on.
    new = simulate_calls(snvs, "SKIN", random).filter(donor=3)
    new = new.select(pl.format("{}\t{}\t.\t{}\t{}\t.\tPASS\t.\n", "chrom", "pos", "ref", "alt").str.join()).item()
    header = "##fileformat=VCFv4.2\n##source=SIMULATED\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n"
    (data / "new_tumour.vcf").write_text(header + new, encoding="utf-8")
