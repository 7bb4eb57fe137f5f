"""An embedded, SQL-first warehouse for cancer variants."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from somaticsql.errors import InputError

if TYPE_CHECKING:
    from somaticsql.commands.audit import audit
    from somaticsql.commands.build import build
    from somaticsql.commands.connect import connect
    from somaticsql.commands.demo import demo
    from somaticsql.commands.export import export
    from somaticsql.commands.fetch import fetch
    from somaticsql.commands.init import init
    from somaticsql.commands.predict import predict
    from somaticsql.commands.query import query
    from somaticsql.commands.report import report
    from somaticsql.commands.run import run
    from somaticsql.commands.status import status
    from somaticsql.commands.train import train

__version__ = "0.1.0"
__all__ = [
    "InputError",
    "audit",
    "build",
    "connect",
    "demo",
    "export",
    "fetch",
    "init",
    "predict",
    "query",
    "report",
    "run",
    "status",
    "train",
]


def __getattr__(name: str) -> Any:
    # A command is imported on first use, so that `query` does not wait for XGBoost.
    if name in __all__:
        return getattr(import_module(f"somaticsql.commands.{name}"), name)
    raise AttributeError(f"module 'somaticsql' has no attribute {name!r}")
