"""Write the simulated project's files."""

from pathlib import Path

import numpy as np

from somaticsql.project.settings import PROJECT_FILE
from somaticsql.simulation.genome import possible_snvs, simulate_genome
from somaticsql.simulation.tumours import CANCER_TYPES, as_maf, simulate_calls, with_selection

SEED = 7
SETTINGS = """\
# Written by `somaticsql demo`. Everything in data/ is SIMULATED.
title = "Demo"
simulated = true
""" + "".join(f'\n[[source]]\npath = "data/{name}.maf"\ncancer_type = "{name}"\n' for name in CANCER_TYPES)


def write_project(folder: Path) -> None:
    data = folder / "data"
    data.mkdir(parents=True, exist_ok=True)
    (folder / PROJECT_FILE).write_text(SETTINGS, encoding="utf-8")
    random = np.random.default_rng(SEED)
    genome = simulate_genome(random)
    snvs = with_selection(possible_snvs(genome), random)
    for name in CANCER_TYPES:
        as_maf(simulate_calls(snvs, name, random)).write_csv(data / f"{name}.maf", separator="\t")
