"""Where the SQL, DDL and templates are: beside `pipeline/` in a checkout, in the package once installed."""

from pathlib import Path

PACKAGE = Path(__file__).parent
_ROOT = PACKAGE if (PACKAGE / "sql").is_dir() else PACKAGE.parent.parent

SQL = _ROOT / "sql"
WAREHOUSE = _ROOT / "warehouse"
REPORTS = _ROOT / "reports"


def read_sql(name: str) -> str:
    """The text of `sql/<name>.sql`."""
    return (SQL / f"{name}.sql").read_text(encoding="utf-8")
