"""Keep donor and sample ids out of a report, also where a file or a cohort is named for one."""

import re
from itertools import combinations
from typing import Any

from duckdb import DuckDBPyConnection

# Columns whose text is a name that users chose.
NAMING_COLUMNS = {
    "file",
    "source",
    "title",
    "name",
    "cohort",
    "cancer_type",
    "note",
    "trained_on",
    "tested_on",
    "subject",
}
ID_COLUMNS = {"donor_id", "sample_id"}


class Pseudonyms:
    def __init__(self, db: DuckDBPyConnection) -> None:
        self.numbers = dict(
            db.execute(
                """select unnest([donor_id, sample_id, parse_filename(sample_id)]), number
                from (select *, dense_rank() over (order by md5(donor_id)) as number from samples)"""
            ).fetchall()
        )

    def applied(self, row: dict[str, Any]) -> dict[str, Any]:
        return {name: self._cell(name, value) for name, value in row.items()}

    def _cell(self, name: str, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        if name in ID_COLUMNS:
            return f"donor {self.numbers.get(value, '')}"
        return self._within(value, digits_count=name in ("file", "source")) if name in NAMING_COLUMNS else value

    def _within(self, text: str, digits_count: bool) -> str:
        """Replace each run of whole words that is an id, longest first. A bare number is one only in a file's name."""
        edges = sorted({edge for word in re.finditer(r"[^\W_]+", text) for edge in word.span()})
        runs = {text[start:end] for start, end in combinations(edges, 2)} & self.numbers.keys()
        ids = sorted(
            (run for run in runs if len(run) > 1 and (digits_count or not run.isdigit())),
            key=len,
            reverse=True,
        )
        if not ids:
            return text
        pattern = rf"(?<![^\W_])({'|'.join(map(re.escape, ids))})(?![^\W_])"
        return re.sub(pattern, lambda found: f"donor {self.numbers[found[1]]}", text)
