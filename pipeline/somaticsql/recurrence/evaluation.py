"""What is worked out once the models are saved: their scores on other datasets, and the classes' DNA shape."""

import polars as pl
from duckdb import DuckDBPyConnection

from somaticsql.database.connection import insert, literal, rows
from somaticsql.database.queries import query_text
from somaticsql.features.catalog import read_catalog
from somaticsql.project.model_files import MODELS_FOLDER
from somaticsql.recurrence.examples import FeatureSource
from somaticsql.recurrence.results import scores_of
from somaticsql.training import saved
from somaticsql.updating.work import Work


def test_outside(db: DuckDBPyConnection, work: Work) -> None:
    """A model meets outside variants as `predict` would: with the background rates that it was trained with."""
    known = {feature.name: feature for feature in read_catalog(db, work.project).features}
    tested = "internal.recurrence_models semi join internal.outside_sets using (dataset, cohort, threshold)"
    for row in rows(db, f"select * from {tested}"):
        model = saved.load(work.project.folder / MODELS_FOLDER / row["file"])
        source = FeatureSource(db, work.project, [known[name] for name in model.record.features])
        own = f"dataset = {literal(row['dataset'])} and cohort = {literal(row['cohort'])}"
        own += f" and threshold = {row['threshold']}"
        examples = source.of_sets(f"from internal.outside_sets where {own}", "split, variant_id")
        insert(db, "internal.outside_scores", scores_of(row["model"], model.fitted, examples))


def profile_shape(db: DuckDBPyConnection, work: Work) -> None:
    catalog = read_catalog(db, work.project)
    if features := [feature for feature in catalog.named("shape") if feature.name not in catalog.lacking]:
        chosen = "semi join (from training_runs where is_chosen) using (dataset, cohort, threshold)"
        examples = FeatureSource(db, work.project, features).of_sets(
            f"from internal.trained_sets {chosen}", "variant_id"
        )
        values = pl.DataFrame(examples.features, [feature.name for feature in features], nan_to_null=True)
        shapes = values.hstack(examples.rows["dataset", "cohort", "is_recurrent"])
        db.execute(f"insert into shape_profiles by name {query_text(db, 'mean_shapes', shapes=shapes)}")
