"""Keep donor and sample ids out of a report, also where a file or a cohort is named for one."""

import re
from itertools import combinations
from typing import Any

from duckdb import DuckDBPyConnection

from somaticsql.database.queries import query_text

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
SEAMS = re.compile(r"(?<=\d)(?=[A-Za-z])|(?<=[a-z])(?=[A-Z\d])")  # within a word, as in MRN123vsMRN456
ID_COLUMNS = {"donor_id", "sample_id"}


class Pseudonyms:
    def __init__(self, db: DuckDBPyConnection) -> None:
        found = db.execute(query_text(db, "identifying_names")).fetchall()
        self.numbers = {name.lower(): number for name, number, _ in found}
        self.only_of_files = self.numbers.keys() - {name.lower() for name, _, is_of_files in found if not is_of_files}

    def applied(self, row: dict[str, Any]) -> dict[str, Any]:
        return {name: self._cell(name, value) for name, value in row.items()}

    def _cell(self, name: str, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        if name in ID_COLUMNS:
            return f"donor {self.numbers.get(value.lower(), '')}"
        return (
            self._within(value, is_file=name in ("file", "source", "subject", "note"))
            if name in NAMING_COLUMNS
            else value
        )

    def _within(self, text: str, is_file: bool) -> str:
        """Replace each run of whole words that is an id in any letter case, longest first.

        A bare number is an id only in a file's name.
        """
        edges = {edge for word in re.finditer(r"[^\W_]+", text) for edge in word.span()}
        seams = {seam.start() for seam in SEAMS.finditer(text)}
        spans = [
            (start, end)
            for start, end in combinations(sorted(edges | seams), 2)
            if (run := text[start:end].lower()) in self.numbers
            and len(run) > (1 if {start, end} <= edges else 4)
            and (is_file or not (run.isdigit() or run in self.only_of_files))
        ]
        parts, done = [], 0
        for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
            if start >= done:
                parts += [text[done:start], f"donor {self.numbers[text[start:end].lower()]}"]
                done = end
        return "".join([*parts, text[done:]])
