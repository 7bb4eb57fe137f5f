"""Where the SQL, DDL and templates are: beside `pipeline/` in a checkout, in the package once installed."""

import tomllib
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parent
_ROOT = PACKAGE if (PACKAGE / "sql").is_dir() else PACKAGE.parent.parent

SQL = _ROOT / "sql"
WAREHOUSE = _ROOT / "warehouse"
REPORTS = _ROOT / "reports"


def read_stage(name: str) -> str:
    """The text of a stage of loading."""
    return (SQL / "load" / "stages" / f"{name}.sql").read_text(encoding="utf-8")


def read_knowledge(name: str) -> dict[str, Any]:
    """The content of `sql/load/<name>.toml`."""
    return tomllib.loads((SQL / "load" / f"{name}.toml").read_text(encoding="utf-8"))
