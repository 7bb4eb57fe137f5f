"""The protocol of CanDrivR-CS: a model for each cohort and threshold, and each on the other cohorts."""

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection

from somaticsql.database.connection import insert, rows
from somaticsql.database.steps import insert_from
from somaticsql.folders import read_sql
from somaticsql.progress import progress
from somaticsql.project.settings import Project
from somaticsql.training import paper
from somaticsql.training.booster import NO_FOLD, TEST_FOLD, Fitted
from somaticsql.training.examples import Examples, FeatureSource
from somaticsql.training.fits import Fits
from somaticsql.training.tables import RUN, Final, add_scores, note_missing, runs_by_dataset, scores_of


def train_paper(db: DuckDBPyConnection, project: Project, fits: Fits) -> list[Final]:
    settings, source, finals = project.settings.train, FeatureSource.for_training(db, project, "paper"), []
    for dataset, runs in runs_by_dataset(db, "reason is null").items():
        examples = source.examples(
            "select * from evaluated where dataset = $name", "cohort, threshold, variant_id", name=dataset
        )
        note_missing(db, source, dataset, "paper")
        sets = {(run["cohort"], run["threshold"]): examples.where(**run) for run in runs}
        places = [(key, fold) for key, own in sets.items() for fold in np.unique(own["fold"]).tolist()]
        jobs = [paper.Job(sets[key], fold, settings.seed, settings.select_features) for key, fold in places]
        models, scored = {}, []
        with progress(f"Training on {dataset}", len(jobs)) as advance:
            for (key, fold), result in zip(places, fits.run(paper.fit, jobs, advance), strict=True):
                model = models[key, fold] = result["model"]
                scored.append(
                    scores_of(model, sets[key].where(fold=fold), dict(zip(RUN, (dataset, *key), strict=True)))
                )
        add_scores(db, "paper", scored)

        chosen = [
            run for run in rows(db, f"{read_sql('steps/chosen_thresholds')} order by all") if run["dataset"] == dataset
        ]
        keys = [(run["cohort"], run["threshold"]) for run in chosen]
        jobs = [paper.Job(sets[key], NO_FOLD, settings.seed, settings.select_features) for key in keys]
        for run, result in zip(chosen, fits.run(paper.fit, jobs, lambda _: None), strict=True):
            model = result["model"]
            finals.append(Final("paper", run, model, source))
            about = {"dataset": dataset, "cohort": run["cohort"]}
            insert(db, "feature_selection", [about | {"n_features": n, "auc": auc} for n, auc in model.selection])
        _test_across_cohorts(db, dataset, {key: sets[key] for key in keys}, models)
    return finals


def _test_across_cohorts(
    db: DuckDBPyConnection,
    dataset: str,
    sets: dict[tuple[str, int], Examples],
    models: dict[tuple[tuple[str, int], int], Fitted],
) -> None:
    everyone = Examples(
        pl.concat(own.rows for own in sets.values()), np.vstack([own.features for own in sets.values()])
    )
    folds = {fold: everyone.where(fold=fold) for fold in range(1, TEST_FOLD)}
    scored = [
        folds[fold].rows.select(
            "dataset",
            trained_on=pl.lit(key[0]),
            tested_on="cohort",
            label="is_recurrent",
            score=model.scores(folds[fold].features),
        )
        for (key, fold), model in models.items()
        if key in sets and fold in folds
    ]
    db.register("transfer_scores", pl.concat(scored))
    insert_from(db, "transfer_metrics")
