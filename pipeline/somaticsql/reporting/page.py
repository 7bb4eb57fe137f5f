"""Fill the templates in reports/. Every number comes from a query in reports/queries."""

import re
import traceback
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection
from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateError
from markupsafe import Markup

from somaticsql import folders
from somaticsql.database.statements import located
from somaticsql.errors import InputError
from somaticsql.reporting.charts import draw
from somaticsql.reporting.data import Data, fetch
from somaticsql.reporting.privacy import Pseudonyms

SECTIONS = [
    "summary", "changes", "quality", "cohorts", "oncoplot", "burden", "spectrum", "lollipops", "driver_lists",
    "audit", "driver_model", "models", "provenance",
]  # fmt: skip
GENE_SECTIONS = ["gene", "lollipops", "driver_model", "provenance"]


def number(value: Any, digits: int = 3) -> str:
    if value is None:
        return "\N{EN DASH}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        if value == 0:
            return "0"
        return f"{value:.1e}" if 0 < abs(value) < 10**-digits else f"{value:,.{digits}f}"
    return f"{value:,}" if isinstance(value, int) else str(value)


def share(part: int, whole: int | None) -> str:
    """A percentage never stands without its denominator."""
    if not whole:
        return f"{part:,}"
    percent = 100 * part / whole
    if 0 < part < whole and not 0.1 <= percent <= 99.9:
        return f"{part:,} of {whole:,} ({'over 99.9' if percent > 50 else 'under 0.1'}%)"
    return f"{part:,} of {whole:,} ({percent:.{0 if 10 <= percent <= 99 or part in (0, whole) else 1}f}%)"


class Page:
    """The templates of the project's own `reports/` come before ours."""

    def __init__(self, db: DuckDBPyConnection, folder: Path, scope: dict[str, Any], shows_ids: bool) -> None:
        self.db = db
        self.scope = scope
        self.own = folder / "reports"
        self.pseudonyms = None if shows_ids else Pseudonyms(db)
        self.loader = FileSystemLoader([self.own, folders.REPORTS])
        self.templates = Environment(loader=self.loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
        self.templates.globals |= {"data": self.data, "chart": self.chart, "share": share, **scope}
        self.templates.filters["number"] = number
        self.chart_numbers = count()
        self.results: dict[str, Data] = {}

    def text_of(self, name: str) -> str:
        return self.loader.get_source(self.templates, name)[0]

    def data(self, name: str, **parameters: Any) -> Data:
        """The result of queries/NAME.sql. It can use $cohort, $dataset and $gene, and any parameter given here."""
        if (key := repr((name, parameters))) not in self.results:
            try:
                found = fetch(self.db, self.text_of(f"queries/{name}.sql"), self.scope | parameters)
            except duckdb.Error as error:
                if (path := self.own / "queries" / f"{name}.sql").exists():
                    raise InputError(located(error, path)) from None
                raise
            rows = map(self.pseudonyms.applied, found) if self.pseudonyms else found
            self.results[key] = replace(found, rows=list(rows))
        return self.results[key]

    def chart(self, name: str, rows: Data, **overrides: Any) -> Markup:
        theme = self.text_of("charts/theme.json")
        return draw(self.text_of(f"charts/{name}.json"), theme, rows, next(self.chart_numbers), **overrides)

    def sections(self) -> dict[str, str]:
        """Each section's name and title, which is the comment on its first line. The user's come before the last."""
        *ours, last = GENE_SECTIONS if self.scope["gene"] else SECTIONS
        theirs = sorted(path.name.removesuffix(".html.j2") for path in self.own.glob("sections/*.html.j2"))
        names = [*ours, *(name for name in theirs if name not in SECTIONS + GENE_SECTIONS), last]
        titles = {name: re.match(r"\{# (.*?) #\}", self.text_of(f"sections/{name}.html.j2")) for name in names}
        return {name: title[1] if title else name.replace("_", " ").capitalize() for name, title in titles.items()}

    def render(self, key: str) -> str:
        try:
            return self.templates.get_template("report.html.j2").render(sections=self.sections(), key=key)
        except (TemplateError, ValueError, TypeError) as error:
            frames = [
                frame for frame in traceback.extract_tb(error.__traceback__) if self.own in Path(frame.filename).parents
            ]
            if frames:
                raise InputError(f"{frames[-1].filename}, line {frames[-1].lineno}: {error}") from None
            raise
