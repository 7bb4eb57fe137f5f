"""The SQL files, and what their headers say of them."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import takewhile
from pathlib import Path

from somaticsql import folders
from somaticsql.database.connection import identifier

# `build` leaves the stored models of these folders empty. Each folder is a stage, which `train` or `audit` fills.
LATER_STAGES = ["recurrence", "drivers", "audit"]
HISTORY = "history"  # the last stage, which every command runs
TAG = re.compile(r"(schema|materialized|refreshed by|takes|subject): (.*)")
MACRO = re.compile(r"(?im)^create (?:or replace )?macro ([\w.]+)")


@dataclass(frozen=True, eq=False)
class Model:
    """One `select`, named by its file, or one or more macros."""

    path: Path
    sql: str
    is_users: bool = False
    needs_columns: tuple[str, ...] = ()
    gathers_users: bool = False

    @cached_property
    def header(self) -> list[str]:
        lines = takewhile(lambda line: line.startswith("--"), self.sql.splitlines())
        return [line.removeprefix("--").strip() for line in lines]

    @cached_property
    def tags(self) -> dict[str, str]:
        return {} if self.is_users else {tag[1]: tag[2] for line in self.header if (tag := TAG.fullmatch(line))}

    @property
    def comment(self) -> str:
        return " ".join(line for line in self.header if line and not TAG.fullmatch(line))

    @cached_property
    def subject(self) -> str:
        return "your own" if self.is_users else self.tags.get("subject", self.path.parent.name)

    @property
    def stage(self) -> str:
        return self.subject if self.subject in LATER_STAGES and self.kind == "table" else "build"

    @cached_property
    def kind(self) -> str:
        """A user's model is a table, so that its errors show at once, and so that it needs no outside file later."""
        if MACRO.search(self.sql):
            return "macro"
        if self.subject == "checks":
            return "check"
        if self.subject == "stages" or "takes" in self.tags:
            return "query"
        return "table" if self.is_users or "materialized" in self.tags else "view"

    @cached_property
    def names(self) -> list[str]:
        """What it defines, as in `main.calls` or `internal.is_rare()`. Checks and queries go by their paths."""
        if self.kind == "macro":
            return [f"{name if '.' in name else f'main.{name}'}()".lower() for name in MACRO.findall(self.sql)]
        if self.kind in ("check", "query"):
            return [f"{self.subject}/{self.path.stem}"]
        return [f"{self.tags.get('schema', 'main')}.{self.path.stem.lower()}"]

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def relation(self) -> str:
        return f"{self.tags.get('schema', 'main')}.{identifier(self.path.stem)}"


def macros_in(path: Path, sql: str) -> list[Model]:
    """Each macro of a file as a model of its own, under the comment right above it."""
    return [Model(path, text) for text in re.findall(r"(?ms)^(?:--[^\n]*\n)*create macro .*?;$", sql)]


@cache
def read_models() -> list[Model]:
    files = [Model(path, path.read_text(encoding="utf-8")) for path in sorted(folders.SQL.rglob("*.sql"))]
    return [model for file in files for model in (macros_in(file.path, file.sql) if file.kind == "macro" else [file])]
