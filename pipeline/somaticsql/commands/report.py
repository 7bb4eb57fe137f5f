"""Write the HTML report."""

from pathlib import Path

from somaticsql.reporting.writing import write_report


def report(
    folder: str | Path = ".",
    *,
    cohort: str | None = None,
    gene: str | None = None,
    donor_ids: bool = False,
    output: str | Path | None = None,
) -> Path:
    """Write one self-contained HTML file, and return its path.

    By default that is the project's `report.html`; for a cohort or a gene, `report-NAME.html`.
    Donor and sample ids stay out of it unless `donor_ids` is set.
    """
    return write_report(Path(folder), cohort, gene, donor_ids, output)
