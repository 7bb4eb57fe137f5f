"""Score amino-acid changes with saved driver models."""

from pathlib import Path

import polars as pl
from duckdb import DuckDBPyConnection

from somaticsql.database.connection import column
from somaticsql.database.steps import create_from, insert_from
from somaticsql.errors import InputError, listing, suggestion
from somaticsql.features.residues import residue_features
from somaticsql.project.model_files import MODELS_FOLDER
from somaticsql.project.settings import Project
from somaticsql.training import saved

WITH_COHORT, NO_COHORT = "somaticsql", "somaticsql_no_cohort"
SCORE_COLUMNS = {WITH_COHORT: "driver_score", NO_COHORT: "driver_score_no_cohort"}


def driver_models(db: DuckDBPyConnection, folder: Path, benchmark: str | None = None) -> list[saved.Saved]:
    """The saved models of a benchmark: by default DRGN's, or else the first's. That with cohort features is first."""
    known = column(
        db,
        """select benchmark from saved_models where benchmark is not null
        group by benchmark order by benchmark != 'DRGN', benchmark""",
    )
    if benchmark and benchmark not in known:
        raise InputError(f"There is no driver model of '{benchmark}'. {suggestion(benchmark, known)}")
    sql = "select file from saved_models where benchmark = $name::varchar order by model"
    return [
        saved.load(folder / MODELS_FOLDER / file) for file in column(db, sql, name=benchmark or next(iter(known), None))
    ]


def score_targets(db: DuckDBPyConnection, models: list[saved.Saved], explains: bool = True) -> pl.DataFrame:
    """The rows of `targets` with each model's score, and what drove the first's."""
    first = models[0].record
    scores = [name.removeprefix("score_") for name in first.features if name.startswith("score_")]
    found = residue_features(db, first.protein_model, scores)
    result = found.rows.with_columns(n_donors_at_residue=found.columns["donors_at_residue"].astype(int))
    for model in models:
        if lacking := [name for name in model.record.features if name not in found.columns]:
            raise InputError(
                f"The driver model needs {listing(lacking, 5)}. Give the project its `proteins` and domains."
            )
        if model.record.model == WITH_COHORT and not column(db, "select count(*) from cohorts")[0]:
            raise InputError("This driver model needs cohorts, and the project has no variants.")
        features = found.matrix(model.record.features)
        more = model.fitted.embedding_margins(found.embeddings)[found.embedding_rows]
        result = result.with_columns(pl.Series(SCORE_COLUMNS[model.record.model], model.fitted.scores(features, more)))
        if explains and model is models[0]:
            result = result.with_columns(driver_contributions=model.contributions(features, more))
    return result


def all_substitutions(db: DuckDBPyConnection, genes: list[str]) -> None:
    create_from(db, "targets", "all_substitutions", genes=genes)


def store_profiles(db: DuckDBPyConnection, project: Project, genes: list[str]) -> None:
    if genes:
        models = driver_models(db, project.folder)
        all_substitutions(db, genes)
        scored = score_targets(db, models, explains=False)
        for model in models:
            db.register("scored", scored.with_columns(score=SCORE_COLUMNS[model.record.model]))
            parameters = {"model": model.record.model, "benchmark": model.record.benchmark}
            insert_from(db, "driver_profiles", **parameters)
