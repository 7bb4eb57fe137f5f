"""Run fitting jobs, but none whose very inputs were fitted by the last training."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, fields, is_dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
import polars as pl
import xgboost

from somaticsql.parallel import Workers, side_by_side
from somaticsql.progress import Advance, log
from somaticsql.project.files import STATE_FOLDER, replacing
from somaticsql.training.booster import Fitted
from somaticsql.updating.work import Work

Job = TypeVar("Job")
Models = dict[str, Fitted]


class Fits:
    def __init__(self, work: Work, name: str) -> None:
        """`name` is that of the folder in which the fits are kept."""
        self.name = name
        self.folder = work.project.folder / STATE_FOLDER / name
        self.code = f"{work.fingerprint.parts['somaticsql version']} {xgboost.__version__}"
        self.workers: Workers = work.cluster or side_by_side
        self.used: set[Path] = set()
        self.n_reused = 0

    def run(
        self, fit: Callable[[Job], Models], jobs: Sequence[Job], advance: Advance = lambda _: None
    ) -> Iterator[Models]:
        digests: dict[int, str] = {}  # jobs share their matrices
        paths = [self.folder / _digest((self.code, fit.__module__, job), digests) for job in jobs]
        is_known = [path.exists() for path in paths]
        self.n_reused += sum(is_known)
        fresh = self.workers(fit, [job for job, known in zip(jobs, is_known, strict=True) if not known])
        for path, known in zip(paths, is_known, strict=True):
            if known:
                models = {name: _unpacked(packed) for name, packed in msgspec.msgpack.decode(path.read_bytes()).items()}
            else:
                models = next(fresh)
                with replacing(path) as partial:
                    partial.write_bytes(
                        msgspec.msgpack.encode({name: _packed(model) for name, model in models.items()})
                    )
            self.used.add(path)
            advance(1)
            yield models

    def conclude(self) -> None:
        """Forget the fits that were not asked for this time."""
        if self.n_reused:
            log.info(f"{self.name}: {self.n_reused:,} fits had the same inputs as before, and were not repeated.")
        for path in set(self.folder.glob("*")) - self.used:
            path.unlink()


def _digest(value: Any, known: dict[int, str]) -> str:
    if isinstance(value, np.ndarray | pl.DataFrame):
        if id(value) not in known:
            content = value.tobytes() if isinstance(value, np.ndarray) else value.write_csv().encode()
            known[id(value)] = hashlib.sha256(content).hexdigest() + str(value.shape)
        return known[id(value)]
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    text = [_digest(part, known) for part in value] if isinstance(value, tuple) else value
    return hashlib.sha256(repr(text).encode()).hexdigest()


def _packed(model: Fitted) -> dict[str, Any]:
    return asdict(replace(model, booster=bytes(model.booster.save_raw("ubj")), columns=model.columns.tolist()))  # type: ignore[arg-type]


def _unpacked(packed: dict[str, Any]) -> Fitted:
    booster = xgboost.Booster({"nthread": 1}, model_file=bytearray(packed["booster"]))
    return replace(Fitted(**packed), booster=booster, columns=np.array(packed["columns"]))
