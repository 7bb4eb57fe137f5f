"""Time somaticsql beside its peers: `python benchmarks [NAME...]`. With no name, all but the slowest."""

import sys

import loading
import training
from timing import print_header

USUAL = [loading.gdc, loading.icgc_all, loading.icgc_missense, training.train]
BY_NAME = {benchmark.__name__: benchmark for benchmark in [*USUAL, loading.icgc_whole, training.accuracy]}

if unknown := set(sys.argv[1:]) - set(BY_NAME):
    sys.exit(f"Unknown: {', '.join(unknown)}. Known: {', '.join(BY_NAME)}.")
print_header()
for benchmark in [BY_NAME[name] for name in sys.argv[1:]] or USUAL:
    benchmark()
