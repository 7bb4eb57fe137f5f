"""Saved models: XGBoost's own file, and a JSON record of what it needs and where it came from."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
import polars as pl
import xgboost
from duckdb import DuckDBPyConnection

from somaticsql import __version__
from somaticsql.database.connection import insert, rows
from somaticsql.errors import InputError
from somaticsql.project.model_files import write_named
from somaticsql.training.booster import Array, Fitted

MODEL_FORMAT = 1
N_CONTRIBUTIONS = 3
DONOR_FILES = "select file, sha256 from internal.donor_files where dataset = ? order by file"
DRIVER_FILES = "select file, sha256 from internal.driver_files order by file"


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
    embedding_line: list[float] = []
    build: str | None = None
    seed: int = 0
    is_simulated: bool = False
    checksums: dict[str, str] = {}
    versions: dict[str, str] = {}


@dataclass(frozen=True)
class Saved:
    path: Path
    record: Record
    fitted: Fitted

    def contributions(self, features: Array, embedding: Array | None = None) -> pl.Series:
        """For each row, the features that moved its log-odds most, as text: SHAP values, calibrated."""
        if not len(features):
            return pl.Series(dtype=pl.String)
        shares = self.fitted.shap_values(features)
        shares = np.column_stack([shares, np.zeros(len(shares)) if embedding is None else embedding])
        top = np.argsort(-np.abs(shares), axis=1, kind="stable")[:, :N_CONTRIBUTIONS]
        values = (self.fitted.slope * np.take_along_axis(shares, top, axis=1).astype(float)).round(2)
        names = pl.Series([*self.record.features, "embedding"])
        parts = [names[top[:, n]] + " " + pl.Series(values[:, n]).cast(pl.String) for n in range(top.shape[1])]
        return pl.select(pl.concat_str(parts, separator=", ")).to_series()


def save(db: DuckDBPyConnection, folder: Path, model: Fitted, record: Record, importance: Array | None = None) -> None:
    """`record.features` names all columns of the matrix; the saved record keeps those that the model reads.

    A feature's importance is its total gain, unless another is given.
    """
    label = " ".join(filter(None, [record.dataset, record.cohort, record.benchmark, record.model]))
    [project] = rows(db, "select build, seed, is_simulated from raw.warehouse_build, raw.training_settings")
    files = db.execute(DRIVER_FILES) if record.benchmark else db.execute(DONOR_FILES, [record.dataset])
    record = msgspec.structs.replace(
        record,
        **project,
        features=[record.features[number] for number in model.columns],
        slope=model.slope,
        intercept=model.intercept,
        embedding_line=list(model.embedding_line),
        booster_file=write_named(folder, label, "ubj", bytes(model.booster.save_raw("ubj"))),
        checksums=dict(files.fetchall()),
        versions={"somaticsql": __version__, "xgboost": xgboost.__version__},
    )
    file = write_named(folder, label, "json", msgspec.json.format(msgspec.json.encode(record)))
    about = {
        name: getattr(record, name) for name in ("model", "dataset", "cohort", "benchmark", "threshold", "base_rate")
    }
    gains = model.gains() if importance is None else importance
    shares = [
        {"feature": name, "importance": gain / gains.sum()}
        for name, gain in zip(record.features, gains, strict=True)
        if gain
    ]
    table = "internal.driver_models" if record.benchmark else "internal.recurrence_models"
    insert(db, table, [about | {"file": file, "importances": shares}])


def load(path: Path) -> Saved:
    try:
        content = msgspec.json.decode(path.read_bytes())
        if content["format_version"] > MODEL_FORMAT:
            raise InputError(f"{path} was saved by a newer somaticsql (format {content['format_version']}). Upgrade.")
        record = msgspec.convert(content, Record)
        if record.background_file:
            (path.parent / record.background_file).stat()
        booster = xgboost.Booster(model_file=bytearray((path.parent / record.booster_file).read_bytes()))
    except (OSError, KeyError, TypeError, msgspec.DecodeError, xgboost.core.XGBoostError) as error:
        raise InputError(
            f"{path} is not the record of a whole saved model ({error}). Run `somaticsql train`."
        ) from None
    return Saved(
        path,
        record,
        Fitted(booster, np.arange(len(record.features)), record.slope, record.intercept, record.embedding_line),
    )
