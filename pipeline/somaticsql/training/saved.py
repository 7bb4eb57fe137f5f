"""Saved models: XGBoost's own file, and a JSON record of what it needs and where it came from.

Files are named by their content and written before the warehouse that lists them is committed.
"""

import hashlib
import re
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
import xgboost
from duckdb import DuckDBPyConnection

from somaticsql import __version__
from somaticsql.database.connection import column, insert, rows
from somaticsql.database.writing import replacing
from somaticsql.errors import InputError
from somaticsql.training.booster import Fitted

MODELS_FOLDER = "models"
MODEL_FORMAT = 1
OUR_FILES = re.compile(r"[\w+.-]*-[0-9a-f]{16}\.(?:json|ubj|parquet)")


class Record(msgspec.Struct, kw_only=True):
    format_version: int = MODEL_FORMAT
    model: str
    dataset: str | None = None
    cohort: str | None = None
    benchmark: str | None = None
    threshold: int | None = None
    base_rate: float  # of the positive class, among the variants that have a class
    features: list[str]
    slope: float = 1
    intercept: float = 0
    booster_file: str = ""
    background_file: str | None = None
    protein_model: str | None = None
    build: str | None = None
    seed: int = 0
    is_simulated: bool = False
    checksums: dict[str, str] = {}
    versions: dict[str, str] = {}


def write_named(folder: Path, label: str, suffix: str, content: bytes) -> str:
    plain = re.sub(r"[^A-Za-z0-9+.]+", "_", label).strip("._")[:80]
    name = f"{plain}-{hashlib.sha256(content).hexdigest()[:16]}.{suffix}"
    with replacing(folder / MODELS_FOLDER / name) as partial:
        partial.write_bytes(content)
    return name


def save(db: DuckDBPyConnection, folder: Path, model: Fitted, record: Record) -> None:
    """`record.features` names all columns of the matrix; the saved record keeps those that the model reads."""
    label = " ".join(filter(None, [record.dataset, record.cohort, record.benchmark, record.model]))
    [project] = rows(db, "select build, seed, is_simulated from project")
    record = msgspec.structs.replace(
        record,
        **project,
        features=[record.features[number] for number in model.columns],
        slope=model.slope,
        intercept=model.intercept,
        booster_file=write_named(folder, label, "ubj", bytes(model.booster.save_raw("ubj"))),
        checksums=dict(db.execute("select file, sha256 from raw_files order by file").fetchall()),
        versions={"somaticsql": __version__, "xgboost": xgboost.__version__},
    )
    file = write_named(folder, label, "json", msgspec.json.format(msgspec.json.encode(record)))
    about = {name: getattr(record, name) for name in ("model", "dataset", "cohort", "benchmark")}
    insert(db, "saved_models", [about | {"threshold": record.threshold, "base_rate": record.base_rate, "file": file}])
    gains = model.gains()
    shares = [{"feature": name, "importance": gain / gains.sum()} for name, gain in zip(record.features, gains, strict=True) if gain]
    insert(db, "feature_importance", [about | share for share in shares])


def load(path: Path) -> tuple[Fitted, Record]:
    try:
        content = msgspec.json.decode(path.read_bytes())
        if content["format_version"] > MODEL_FORMAT:
            raise InputError(f"{path} was saved by a newer somaticsql (format {content['format_version']}). Upgrade.")
        record = msgspec.convert(content, Record)
        booster = xgboost.Booster(model_file=bytearray((path.parent / record.booster_file).read_bytes()))
    except (OSError, KeyError, TypeError, msgspec.DecodeError, xgboost.core.XGBoostError) as error:
        raise InputError(f"{path} is not the record of a whole saved model ({error}). Run `somaticsql train`.") from None
    model = Fitted(booster, np.arange(len(record.features)))
    return replace(model, slope=record.slope, intercept=record.intercept), record


def remove_unlisted(db: DuckDBPyConnection, folder: Path) -> None:
    """Remove the files that we wrote and the committed warehouse no longer lists."""
    listed = set(column(db, "select file from saved_models"))
    for name in list(listed):
        if (path := folder / MODELS_FOLDER / name).exists():
            listed |= set(OUR_FILES.findall(path.read_text()))
    for path in (folder / MODELS_FOLDER).glob("*"):
        if OUR_FILES.fullmatch(path.name) and path.name not in listed:
            path.unlink()
