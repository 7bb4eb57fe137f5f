"""Progress and notices, on standard error."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

log = logging.getLogger("somaticsql")

Advance = Callable[[float], None]


@contextmanager
def progress(label: str, total: float) -> Iterator[Advance]:
    """Draw a bar while the block runs, if a person is watching."""
    if not sys.stderr.isatty() or log.level > logging.INFO:
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=total)
        yield lambda amount: bar.advance(task, amount)
