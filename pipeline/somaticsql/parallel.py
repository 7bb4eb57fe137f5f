"""Run independent jobs side by side, in threads or on a cluster."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Protocol, TypeVar

from threadpoolctl import threadpool_limits

from somaticsql.errors import InputError

SECONDS_TO_CONNECT = 10

Job = TypeVar("Job")
Result = TypeVar("Result")


class Workers(Protocol):
    def __call__(self, work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        """The results of the jobs, in order."""


@contextmanager
def workers_at(scheduler: str | None) -> Iterator[Workers | None]:
    """The workers of a Dask scheduler, which gives the jobs of one that dies to another."""
    if scheduler is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs the dask extra. In the checkout: pip install '.[dask]'") from None
    try:
        client = Client(scheduler, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {scheduler}: {error}") from None

    def on_cluster(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        # Wrapped, or Dask would take each job apart in search of tasks.
        futures = [client.submit(partial(work, job), pure=False) for job in jobs]
        return (future.result() for future in futures)

    with client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        yield on_cluster


def side_by_side(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """The results in order, from a thread for each core."""
    n_cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    threads = ThreadPoolExecutor(n_cores)
    try:
        with threadpool_limits(1, "blas"):  # NumPy's own threads would spin on the same cores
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
