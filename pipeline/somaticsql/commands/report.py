"""Write the HTML report."""

from pathlib import Path

from somaticsql.commands.connect import connect
from somaticsql.database.writing import replacing
from somaticsql.progress import log
from somaticsql.reporting.page import render


def report(folder: str | Path = ".", *, output: str | Path | None = None) -> Path:
    """Write one self-contained HTML file, by default the project's `report.html`, and return its path."""
    path = Path(output or Path(folder) / "report.html")
    with connect(folder) as db, replacing(path) as partial:
        partial.write_text(render(db, Path(folder)), encoding="utf-8")
    log.info(f"Wrote {path}")
    return path
