"""Cross-validate and finish the default models of each dataset."""

import numpy as np
from duckdb import DuckDBPyConnection

from somaticsql.folders import read_sql
from somaticsql.progress import progress
from somaticsql.project.settings import Project
from somaticsql.training import default
from somaticsql.training.booster import NO_FOLD, TEST_FOLD
from somaticsql.training.examples import FeatureSource
from somaticsql.training.fits import Fits
from somaticsql.training.tables import Final, add_scores, note_missing, runs_by_dataset, scores_of


def train_default(db: DuckDBPyConnection, project: Project, fits: Fits) -> list[Final]:
    settings, source, finals = project.settings.train, FeatureSource.for_training(db, project, "default"), []
    for dataset, runs in runs_by_dataset(db, "is_chosen").items():
        examples = source.examples(read_sql("steps/learning_sets"), "cohort, variant_id", dataset=dataset)
        note_missing(db, source, dataset, "default")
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
                scored.append(scores_of(model, held_out, run))
                margins[own["fold"] == fold] = model.margins(held_out.features)
            # The saved model has no test of its own, so it may be calibrated on the held-out margins.
            final = default.calibrated(by_fold[NO_FOLD][run["cohort"]], margins, own["is_recurrent"])
            # Cohorts share their trees, so gain would be the same for all; what the trees do for each is not.
            importance = np.abs(final.shap_values(own.features[:: len(own.rows) // 200 + 1])).mean(axis=0, dtype=float)
            finals.append(Final("default", run, final, source, importance))
        add_scores(db, "default", scored)
    return finals
