"""The protocol of CanDrivR-CS: a model for each cohort and threshold, and each on the other cohorts."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection

from somaticsql.database.connection import insert, literal
from somaticsql.progress import progress
from somaticsql.recurrence import paper, results
from somaticsql.recurrence.examples import Examples, FeatureSource
from somaticsql.training.booster import Fitted
from somaticsql.training.fits import Fits
from somaticsql.updating.work import Work


def cross_validate_paper(db: DuckDBPyConnection, work: Work) -> None:
    settings = work.project.settings.train
    if settings.protocol != "paper" and not settings.compare:
        return
    source, fits = FeatureSource.for_training(db, work.project, "paper"), Fits(work, "paper")
    results.note_left_out(db, source, "paper")
    for dataset, runs in results.runs_by_dataset(db, "internal.planned_runs where reason is null").items():
        examples = _examples(source, "internal.trained_sets", dataset)
        results.note_missing(db, source, dataset, "paper")
        fitted = _fold_models(db, work, fits, [examples.where(**run) for run in runs])
        scores = [results.scores_of("paper", model, own.where(fold=fold)) for own, fold, model in fitted]
        insert(db, "internal.held_out_scores", pl.concat(scores))
    fits.conclude()


def finish_paper(db: DuckDBPyConnection, work: Work) -> None:
    """At each cohort's chosen threshold: save a model of all folds, and try the folds' models on every cohort."""
    settings = work.project.settings.train
    source, fits = FeatureSource.for_training(db, work.project, "paper"), Fits(work, "saved_paper")
    chosen = "internal.trained_sets semi join internal.paper_thresholds using (dataset, cohort, threshold)"
    for dataset, runs in results.runs_by_dataset(db, "internal.paper_thresholds").items():
        examples = _examples(source, chosen, dataset)
        sets, all_folds = [examples.where(**run) for run in runs], results.training_folds(db)[None]
        jobs = [paper.Job(own, all_folds, settings.seed, settings.select_features) for own in sets]
        finals = {run["cohort"]: found["model"] for run, found in zip(runs, fits.run(paper.fit, jobs), strict=True)}
        results.save_models(db, work.project, "paper", source, [(run, finals[run["cohort"]], None) for run in runs])
        steps = [
            {"model": "paper", "dataset": dataset, "cohort": cohort, "n_features": n_features, "auc": auc}
            for cohort, model in finals.items()
            for n_features, auc in model.selection
        ]
        insert(db, "internal.feature_selection", steps)
        folds = {fold: examples.where(fold=fold) for fold in all_folds}
        scores = [
            folds[fold].rows.select(
                "dataset",
                "split",
                "is_recurrent",
                model=pl.lit("paper"),
                trained_on=pl.lit(own["cohort"][0]),
                tested_on="cohort",
                score=model.scores(folds[fold].features),
            )
            for own, fold, model in _fold_models(db, work, Fits(work, "paper"), sets)  # kept from cross-validation
        ]
        insert(db, "internal.transfer_scores", pl.concat(scores))
    fits.conclude()


def _examples(source: FeatureSource, sets: str, dataset: str) -> Examples:
    return source.of_sets(f"from {sets} where dataset = {literal(dataset)}", "cohort, threshold, variant_id")


def _fold_models(
    db: DuckDBPyConnection, work: Work, fits: Fits, sets: list[Examples]
) -> Iterator[tuple[Examples, int, Fitted]]:
    """Each set's model for each of its folds."""
    settings, folds = work.project.settings.train, results.training_folds(db)
    held_out = [(own, fold) for own in sets for fold in np.unique(own["fold"]).tolist()]
    jobs = [paper.Job(own, folds[fold], settings.seed, settings.select_features) for own, fold in held_out]
    with progress(f"Training on {sets[0]['dataset'][0]}", len(jobs)) as advance:
        for (own, fold), found in zip(held_out, fits.run(paper.fit, jobs, advance), strict=True):
            yield own, fold, found["model"]
