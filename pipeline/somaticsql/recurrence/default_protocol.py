"""Cross-validate and save the default models of each dataset."""

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection

from somaticsql.database.connection import insert, literal
from somaticsql.progress import progress
from somaticsql.recurrence import default, results
from somaticsql.recurrence.examples import Examples, FeatureSource
from somaticsql.recurrence.results import Run
from somaticsql.training.booster import Array, Fitted
from somaticsql.training.fits import Fits
from somaticsql.updating.work import Work

ROWS_FOR_IMPORTANCE = 200


def fit_default(db: DuckDBPyConnection, work: Work) -> None:
    settings = work.project.settings.train
    if settings.protocol != "default" and not settings.compare:
        return
    source, fits = FeatureSource.for_training(db, work.project, "default"), Fits(work, "recurrence")
    results.note_left_out(db, source, "default")
    folds = results.training_folds(db)
    trained = "internal.planned_runs where reason is null and is_own_threshold"
    for dataset, runs in results.runs_by_dataset(db, trained).items():
        examples = source.of_sets(
            f"from internal.learning_sets where dataset = {literal(dataset)}", "cohort, variant_id"
        )
        results.note_missing(db, source, dataset, "default")
        sampled, cohorts = examples.where(is_sampled=True), [run["cohort"] for run in runs]
        jobs = [default.Job(sampled, cohorts, own, settings.seed, settings.search) for own in folds.values()]
        with progress(f"Training on {dataset}", len(jobs)) as advance:
            by_fold = dict(zip(folds, fits.run(default.fit, jobs, advance), strict=True))
        finals = []
        for run in runs:
            models = {fold: own[run["cohort"]] for fold, own in by_fold.items()}
            finals.append(_score_and_calibrate(db, run, models, examples.where(cohort=run["cohort"], is_scored=True)))
        results.save_models(db, work.project, "default", source, finals)
    fits.conclude()


def _score_and_calibrate(
    db: DuckDBPyConnection, run: Run, models: dict[int | None, Fitted], examples: Examples
) -> tuple[Run, Fitted, Array | None]:
    margins, scores = np.empty(len(examples.rows)), []
    for fold in np.unique(examples["fold"]):
        held_out = examples.where(fold=fold)
        scores.append(results.scores_of("default", models[fold], held_out))
        margins[examples["fold"] == fold] = models[fold].margins(held_out.features)
    insert(db, "internal.held_out_scores", pl.concat(scores))
    # The saved model has no test of its own, so it may be calibrated on the held-out margins.
    final = default.calibrated(models[None], margins, examples["is_recurrent"])
    # Cohorts share their trees, so gain would be the same for all; what the trees do for each is not.
    few = examples.features[:: len(examples.rows) // ROWS_FOR_IMPORTANCE + 1]
    return run, final, np.abs(final.shap_values(few)).mean(axis=0, dtype=float)
