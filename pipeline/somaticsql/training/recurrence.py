"""Train the recurrence models of a warehouse under its protocol, and fill the result tables."""

import io
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection

from somaticsql.auditing.metrics import store_intervals
from somaticsql.database.connection import column, insert, rows
from somaticsql.features.catalog import read_catalog
from somaticsql.folders import read_sql
from somaticsql.progress import progress
from somaticsql.project.model_files import write_named
from somaticsql.project.settings import Project
from somaticsql.training import default, paper, saved
from somaticsql.training.booster import NO_FOLD, TEST_FOLD, Array, Fitted
from somaticsql.training.examples import Examples, FeatureSource
from somaticsql.training.fits import Fits

RUN = ["dataset", "cohort", "threshold"]
METRIC_KEYS = [*RUN, "model", "split", "balance"]


@dataclass(frozen=True)
class Final:
    """A model that has learnt from every chromosome."""

    name: str
    run: dict[str, Any]
    model: Fitted
    source: FeatureSource
    importance: Array | None = None
from somaticsql.training.fits import Fits


def train_recurrence(db: DuckDBPyConnection, project: Project, fits: Fits) -> None:
    settings = project.settings.train
    _step(db, "examples")
    db.execute("insert into selected_variants by name select * from variant_excess where q_value < 0.05")
    _step(db, "candidates", is_paper=settings.protocol == "paper")
    _step(db, "balanced", "balanced_sets")
    db.execute(f"insert into training_runs by name {read_sql('steps/training_runs')}")
    db.execute("update training_runs set is_chosen = reason is null from cohorts where "
               + " and ".join(f"training_runs.{name} = cohorts.{name}" for name in RUN))
    if not column(db, "select count(*) from training_runs where reason is null")[0]:
        return
    db.execute("create temp table evaluated as select * from balanced semi join "
               "(select * from training_runs where reason is null) using (dataset, cohort, threshold)")
    db.execute("create temp table learnt as select dataset, variant_id from evaluated")
    db.execute("create temp table scores as select dataset, cohort, model, threshold, split, variant_id, score "
               "from model_predictions limit 0")
    finals = []
    if settings.protocol == "default" or settings.compare:
        finals += _train_default(db, project, fits)
    if settings.protocol == "paper" or settings.compare:
        finals += _train_paper(db, project, fits)
    _save(db, project, finals)
    _profile_shape(db, project)
    _test_outside(db, finals)
    db.execute(f"insert into scores by name {read_sql('steps/baselines')}")
    db.execute(f"insert into model_predictions by name {read_sql('steps/model_predictions')}")
    db.execute(f"insert into model_metrics by name {read_sql('steps/model_metrics')}")
    _step(db, "resampled_predictions")
    store_intervals(db, "model_metrics", "resampled_predictions", METRIC_KEYS, project.settings.audit.resamples)


def _step(db: DuckDBPyConnection, table: str, file: str | None = None, **parameters: Any) -> None:
    db.execute(f"create or replace temp table {table} as {read_sql(f'steps/{file or table}')}", parameters)


def _add_scores(db: DuckDBPyConnection, name: str, scored: list[pl.DataFrame]) -> None:
    if scored:
        insert(db, "scores", pl.concat(scored).with_columns(model=pl.lit(name)))


def _scored(model: Fitted, examples: Examples, run: dict[str, Any]) -> pl.DataFrame:
    constants = {name: pl.lit(value) for name, value in run.items()}
    return examples.rows.select("variant_id", "split", **constants, score=model.scores(examples.features))


def _note_missing(db: DuckDBPyConnection, source: FeatureSource, dataset: str, name: str) -> None:
    insert(db, "missing_features", [row | {"dataset": dataset, "model": name} for row in source.missing.rows()])


def _by_dataset(db: DuckDBPyConnection, condition: str) -> dict[str, list[dict[str, Any]]]:
    runs = defaultdict(list)
    for run in rows(db, f"select dataset, cohort, threshold from training_runs where {condition} order by all"):
        runs[run["dataset"]].append(run)
    return runs


def _train_default(db: DuckDBPyConnection, project: Project, fits: Fits) -> list[Final]:
    settings, source, finals = project.settings.train, FeatureSource.for_training(db, project, "default"), []
    for dataset, runs in _by_dataset(db, "is_chosen").items():
        examples = source.examples(read_sql("steps/learning_sets"), "cohort, variant_id", dataset=dataset)
        _note_missing(db, source, dataset, "default")
        db.execute("insert into learnt select dataset, variant_id from selection")
        cohorts = [run["cohort"] for run in runs]
        jobs = [default.Job(examples, cohorts, fold, settings.seed, settings.search) for fold in range(TEST_FOLD + 1)]
        with progress(f"Training on {dataset}", len(jobs)) as advance:
            by_fold = list(fits.run(default.fit, jobs, advance))
        scored = []
        for run in runs:
            own = examples.where(cohort=run["cohort"], is_scored=True)
            margins = np.empty(len(own.rows))
            for fold in np.unique(own["fold"]):
                model, held_out = by_fold[fold][run["cohort"]], own.where(fold=fold)
                scored.append(_scored(model, held_out, run))
                margins[own["fold"] == fold] = model.margins(held_out.features)
            # The saved model has no test of its own, so it may be calibrated on the held-out margins.
            final = default.calibrated(by_fold[NO_FOLD][run["cohort"]], margins, own["is_recurrent"])
            # Cohorts share their trees, so gain would be the same for all; what the trees do for each is not.
            importance = np.abs(final.shap_values(own.features[:: len(own.rows) // 200 + 1])).mean(axis=0, dtype=float)
            finals.append(Final("default", run, final, source, importance))
        _add_scores(db, "default", scored)
    return finals


def _train_paper(db: DuckDBPyConnection, project: Project, fits: Fits) -> list[Final]:
    settings, source, finals = project.settings.train, FeatureSource.for_training(db, project, "paper"), []
    for dataset, runs in _by_dataset(db, "reason is null").items():
        examples = source.examples("select * from evaluated where dataset = $name", "cohort, threshold, variant_id", name=dataset)
        _note_missing(db, source, dataset, "paper")
        sets = {(run["cohort"], run["threshold"]): examples.where(**run) for run in runs}
        places = [(key, fold) for key, own in sets.items() for fold in np.unique(own["fold"]).tolist()]
        jobs = [paper.Job(sets[key], fold, settings.seed, settings.select_features) for key, fold in places]
        models, scored = {}, []
        with progress(f"Training on {dataset}", len(jobs)) as advance:
            for (key, fold), result in zip(places, fits.run(paper.fit, jobs, advance), strict=True):
                model = models[key, fold] = result["model"]
                scored.append(_scored(model, sets[key].where(fold=fold), dict(zip(RUN, (dataset, *key), strict=True))))
        _add_scores(db, "paper", scored)

        chosen = [run for run in rows(db, f"{read_sql('steps/chosen_thresholds')} order by all") if run["dataset"] == dataset]
        keys = [(run["cohort"], run["threshold"]) for run in chosen]
        jobs = [paper.Job(sets[key], NO_FOLD, settings.seed, settings.select_features) for key in keys]
        for run, result in zip(chosen, fits.run(paper.fit, jobs, lambda _: None), strict=True):
            model = result["model"]
            finals.append(Final("paper", run, model, source))
            about = {"dataset": dataset, "cohort": run["cohort"]}
            insert(db, "feature_selection", [about | {"n_features": n, "auc": auc} for n, auc in model.selection])
        _test_across_cohorts(db, dataset, {key: sets[key] for key in keys}, models)
    if settings.protocol == "paper":
        # The rule's threshold stays marked only where the default model was scored at it.
        db.execute("update training_runs set is_chosen = is_chosen and ?", [settings.compare])
        for final in finals:
            db.execute("update training_runs set is_chosen = true where (dataset, cohort, threshold) = ($dataset, $cohort, $threshold)", final.run)
    return finals


def _test_across_cohorts(
    db: DuckDBPyConnection,
    dataset: str,
    sets: dict[tuple[str, int], Examples],
    models: dict[tuple[tuple[str, int], int], Fitted],
) -> None:
    everyone = Examples(pl.concat(own.rows for own in sets.values()), np.vstack([own.features for own in sets.values()]))
    folds = {fold: everyone.where(fold=fold) for fold in range(1, TEST_FOLD)}
    scored = [
        folds[fold].rows.select(
            "dataset", trained_on=pl.lit(key[0]), tested_on="cohort", label="is_recurrent", score=model.scores(folds[fold].features)
        )
        for (key, fold), model in models.items()
        if key in sets and fold in folds
    ]
    db.register("transfer_scores", pl.concat(scored))
    db.execute(f"insert into transfer_metrics by name {read_sql('steps/transfer_metrics')}")


def _save(db: DuckDBPyConnection, project: Project, finals: list[Final]) -> None:
    backgrounds: dict[str, str] = {}
    for final in finals:
        dataset, features = final.run["dataset"], final.source.features
        has_background = any(feature.group == "background" for feature in features)
        if has_background and dataset not in backgrounds:
            rates = db.sql("select * from background where dataset = ? order by all", params=[dataset]).pl()
            rates.write_parquet(file := io.BytesIO())
            backgrounds[dataset] = write_named(project.folder, f"{dataset} background", "parquet", file.getvalue())
        [base_rate] = column(db, read_sql("steps/base_rate"), **final.run)
        record = saved.Record(
            model=final.name,
            **final.run,
            base_rate=base_rate,
            features=[feature.name for feature in features],
            background_file=backgrounds[dataset] if has_background else None,
        )
        saved.save(db, project.folder, final.model, record, final.importance)


def _profile_shape(db: DuckDBPyConnection, project: Project) -> None:
    catalog = read_catalog(db, project)
    if features := [feature for feature in catalog.named("shape") if feature.name not in catalog.lacking]:
        chosen = "select * from evaluated semi join (from training_runs where is_chosen) using (dataset, cohort, threshold)"
        examples = FeatureSource(db, project, features).examples(chosen, "variant_id")
        values = pl.DataFrame(examples.features, [feature.name for feature in features], nan_to_null=True)
        db.register("shapes", values.hstack(examples.rows["dataset", "cohort", "is_recurrent"]))
        db.execute(f"insert into shape_profiles by name {read_sql('steps/shape_profiles')}")


def _test_outside(db: DuckDBPyConnection, finals: list[Final]) -> None:
    if column(db, "select count(distinct dataset) from cohorts")[0] < 2:
        return
    db.execute("create temp table tested as select distinct dataset, cohort, threshold from saved_models where cohort is not null")
    _step(db, "outside", "outside_sets")
    db.execute("insert into evaluated by name select * exclude (draw_rank) from outside")
    # A model meets outside variants as `predict` would: with the background rates that it was trained with.
    for source in dict.fromkeys(final.source for final in finals):
        examples = source.examples("select * replace (dataset as own_dataset) from outside", "split, variant_id")
        for final in finals:
            own = examples.where(**final.run)
            if final.source is source and len(own.rows):
                _add_scores(db, final.name, [_scored(final.model, own, final.run)])
