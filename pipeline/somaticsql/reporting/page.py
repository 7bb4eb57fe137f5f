"""Fill the templates in reports/. Every number comes from a query in reports/queries."""

from itertools import count
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from somaticsql import folders
from somaticsql.reporting.charts import draw
from somaticsql.reporting.data import Data, fetch


def number(value: Any, digits: int = 3) -> str:
    if value is None:
        return "\N{EN DASH}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.1e}" if 0 < abs(value) < 10**-digits else f"{value:,.{digits}f}"
    return f"{value:,}" if isinstance(value, int) else str(value)


def share(part: int, whole: int | None) -> str:
    """A percentage never stands without its denominator."""
    return f"{part:,} of {whole:,} ({part / whole:.0%})" if whole else f"{part:,}"


def render(db: DuckDBPyConnection, folder: Path) -> str:
    loader = FileSystemLoader([folders.REPORTS])
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    chart_numbers = count()

    def text_of(name: str) -> str:
        return loader.get_source(templates, name)[0]

    def data(name: str, **parameters: Any) -> Data:
        return fetch(db, text_of(f"queries/{name}.sql"), parameters)

    def chart(name: str, rows: Data, **overrides: Any) -> Markup:
        theme = text_of("charts/theme.json")
        return draw(text_of(f"charts/{name}.json"), theme, rows, next(chart_numbers), **overrides)

    templates.globals |= {"data": data, "chart": chart, "share": share}
    templates.filters["number"] = number
    return templates.get_template("report.html.j2").render()
