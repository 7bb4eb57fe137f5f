"""Run independent jobs side by side."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


def side_by_side(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """The results in order, from a thread for each core."""
    n_cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    threads = ThreadPoolExecutor(n_cores)
    try:
        yield from threads.map(work, jobs)
    finally:
        threads.shutdown(cancel_futures=True)


def ahead(items: Iterator[Result], n_ahead: int = 4) -> Iterator[Result]:
    """The same items, made in a thread of their own while the last ones are used."""
    with ThreadPoolExecutor(1) as thread:
        coming = [thread.submit(next, items, None) for _ in range(n_ahead)]
        while (item := coming.pop(0).result()) is not None:
            coming.append(thread.submit(next, items, None))
            yield item
