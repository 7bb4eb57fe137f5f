"""Score amino-acid changes with saved driver models."""

from pathlib import Path

import polars as pl
from duckdb import DuckDBPyConnection

from somaticsql.database.connection import column, insert
from somaticsql.database.queries import execute, query_text
from somaticsql.drivers.residues import residue_features
from somaticsql.errors import InputError, listing, suggestion
from somaticsql.project.model_files import MODELS_FOLDER
from somaticsql.training import saved
from somaticsql.updating.work import Work

WITH_COHORT, NO_COHORT = "somaticsql", "somaticsql_no_cohort"
SCORE_COLUMNS = {WITH_COHORT: "driver_score", NO_COHORT: "driver_score_no_cohort"}


def driver_models(db: DuckDBPyConnection, folder: Path, benchmark: str | None = None) -> list[saved.Saved]:
    """The saved models of a benchmark: by default DRGN's, or else the first's. That with cohort features is first."""
    known = column(
        db,
        """select benchmark from internal.driver_models
        group by benchmark order by benchmark != 'DRGN', benchmark""",
    )
    if benchmark and benchmark not in known:
        raise InputError(f"There is no driver model of '{benchmark}'. {suggestion(benchmark, known)}")
    sql = "select file from internal.driver_models where benchmark = $name::varchar order by model"
    return [
        saved.load(folder / MODELS_FOLDER / file) for file in column(db, sql, name=benchmark or next(iter(known), None))
    ]


def score_targets(
    db: DuckDBPyConnection, targets: pl.DataFrame, models: list[saved.Saved], explains: bool = True
) -> pl.DataFrame:
    """The rows of `targets` with each model's score, and what drove the first's."""
    first = models[0].record
    scores = [name.removeprefix("score_") for name in first.features if name.startswith("score_")]
    found = residue_features(db, targets, first.benchmark, first.protein_model, scores)
    result = found.rows.with_columns(n_donors_at_residue=found.columns["donors_at_residue"].astype(int))
    for model in models:
        if lacking := [name for name in model.record.features if name not in found.columns]:
            raise InputError(
                f"The driver model needs {listing(lacking, 5)}. Give the project its `proteins` and domains."
            )
        if model.record.model == WITH_COHORT and not column(db, "select count(*) from internal.cohort_sizes")[0]:
            raise InputError("This driver model needs cohorts, and the project has no variants.")
        features = found.matrix(model.record.features)
        more = model.fitted.embedding_margins(found.embeddings)[found.embedding_rows]
        result = result.with_columns(pl.Series(SCORE_COLUMNS[model.record.model], model.fitted.scores(features, more)))
        if explains and model is models[0]:
            result = result.with_columns(driver_contributions=model.contributions(features, more))
    return result


def all_substitutions(db: DuckDBPyConnection, genes: list[str]) -> pl.DataFrame:
    return execute(db, query_text(db, "all_substitutions"), genes=genes).pl()


def profiles(db: DuckDBPyConnection, folder: Path, genes: list[str]) -> pl.DataFrame:
    """The rows of internal.driver_profiles for these genes."""
    models, found = driver_models(db, folder), []
    scored = score_targets(db, all_substitutions(db, genes), models, explains=False)
    for record in (model.record for model in models):
        sql = query_text(db, "scores_by_residue", scored=scored.with_columns(score=SCORE_COLUMNS[record.model]))
        found.append(execute(db, sql, model=record.model, benchmark=record.benchmark).pl())
    return pl.concat(found)


def profile_drivers(db: DuckDBPyConnection, work: Work) -> None:
    genes = column(db, "select gene from internal.profiled_genes")
    insert(db, "internal.driver_profiles", profiles(db, work.project.folder, genes))
