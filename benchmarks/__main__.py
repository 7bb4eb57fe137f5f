"""Time somaticsql beside its peers: `python benchmarks [NAME...]`. `all` adds the slow ones and the accuracies."""

import sys

import annotating
import auditing
import drivers
import exporting
import loading
import querying
import training
from timing import print_header

USUAL = [
    loading.gdc,
    loading.one_row,
    loading.icgc_all,
    loading.icgc_missense,
    annotating.stand_in,
    auditing.audit,
    exporting.export,
    exporting.track,
    training.train,
    querying.commands,
    querying.commands_tenfold,
]
SLOW = [annotating.csq, loading.icgc_whole, auditing.large_scores, training.accuracy, drivers.driver_accuracy]
BY_NAME = {benchmark.__name__: [benchmark] for benchmark in USUAL + SLOW} | {"all": USUAL + SLOW}

if unknown := set(sys.argv[1:]) - set(BY_NAME):
    sys.exit(f"Unknown: {', '.join(unknown)}. Known: {', '.join(BY_NAME)}.")
print_header()
for benchmark in [benchmark for name in sys.argv[1:] for benchmark in BY_NAME[name]] or USUAL:
    benchmark()
