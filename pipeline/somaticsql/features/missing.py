"""Count missing feature values, by group and class."""

from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from somaticsql.features.matrix import Matrix
from somaticsql.features.sites import Feature

# A difference between the classes is a shortcut that a model can learn.
CLASSES = {"recurrent": ("is_recurrent", True), "rare": ("is_rare", True), "drivers": ("is_driver", True)}
CLASSES["passengers"] = ("is_driver", False)


class MissingValues:
    def __init__(self, features: list[Feature]) -> None:
        self.groups = defaultdict(list)
        for number, feature in enumerate(features):
            self.groups[feature.group].append(number)
        self.counts: dict[tuple[str, str], list[int]] = defaultdict(lambda: [0, 0])

    def add(self, rows: pa.RecordBatch, matrix: Matrix) -> None:
        classes = {
            name: np.asarray(pc.equal(rows[column], value).fill_null(False))
            for name, (column, value) in CLASSES.items()
            if column in rows.schema.names and rows[column].type == pa.bool_()
        }
        is_missing = np.isnan(matrix)
        for group, numbers in self.groups.items():
            n_missing = is_missing[numbers].sum(axis=0, dtype=np.uint16)
            for name, is_member in (classes or {"all": np.ones(len(rows), bool)}).items():
                self.counts[group, name][0] += int(n_missing[is_member].sum())
                self.counts[group, name][1] += int(is_member.sum()) * len(numbers)

    def rows(self) -> list[dict[str, str | int]]:
        return [
            {"feature_group": group, "class": name, "n_missing": n_missing, "n_values": n_values}
            for (group, name), (n_missing, n_values) in self.counts.items()
            if n_values
        ]

    def sentences(self) -> list[str]:
        shares = defaultdict(list)
        for (group, name), (n_missing, n_values) in self.counts.items():
            if n_values and any(counts[0] for key, counts in self.counts.items() if key[0] == group):
                shares[group].append(f"{n_missing / n_values:.1%} of {n_values:,} ({name})")
        return [f"Missing values in {group}: {', '.join(parts)}." for group, parts in shares.items()]
