"""Add the scores of saved models to the rows of `asked`."""

import glob

import polars as pl
from duckdb import DuckDBPyConnection

from somaticsql.database.steps import create_from
from somaticsql.errors import InputError, listing
from somaticsql.features.catalog import read_catalog
from somaticsql.progress import log
from somaticsql.project.settings import Project
from somaticsql.training.driver_scores import SCORE_COLUMNS, score_targets
from somaticsql.training.examples import FeatureSource
from somaticsql.training.saved import Saved

KEY = ["line", "part"]


def recurrence_scores(
    db: DuckDBPyConnection, project: Project, model: Saved, asked: pl.DataFrame, is_needed: bool
) -> pl.DataFrame:
    """Refuses if the model's features cannot be computed; if the model is not needed, says so and goes without."""
    if asked.is_empty():
        return asked
    record, catalog = model.record, read_catalog(db, project)
    features = {feature.name: feature for feature in catalog.features}
    lacking = {
        name: catalog.lacking.get(name, "give the file the columns, and the project the resources, of training")
        for name in record.features
        if name in catalog.lacking or name not in features
    }
    if lacking:
        cures = "; ".join(dict.fromkeys(lacking.values()))
        message = f"This file cannot give the {record.cohort} model its features {listing(lacking, 4)}: {cures}."
        if is_needed:
            raise InputError(message)
        log.warning(f"No recurrence scores. {message}")
        return asked
    if record.background_file:
        path = glob.escape(str(model.path.parent / record.background_file))
        db.execute("create temp table background as select * from read_parquet(?)", [path])
    source = FeatureSource(db, project, [features[name] for name in record.features])
    needs_context = any(feature.reach for feature in source.features)
    create_from(db, "judged", "recurrence_reasons", needs_context=needs_context)
    examples = source.examples(
        """select variant_id, file_id, line, line as own_line, part, null::varchar as own_change,
        $dataset::varchar as own_dataset, $cohort::varchar as own_cohort from judged where reason is null""",
        "own_line, part",
        dataset=record.dataset,
        cohort=record.cohort,
    )
    scores = model.fitted.scores(examples.features)
    odds = scores * record.base_rate
    scored = examples.rows.select(
        line="own_line",
        part="part",
        recurrence_score=scores,
        recurrence_probability=odds / (odds + (1 - scores) * (1 - record.base_rate)),
        recurrence_contributions=model.contributions(examples.features),
    )
    log.info(
        f"Recurrence in {record.cohort}: more than {record.threshold} donors against one, at a base rate of "
        f"{record.base_rate:.2%}. A recurrence score is not a driver call."
    )
    reasons = db.sql("select line, part, reason from judged").pl()
    return asked.join(scored, KEY, "left", maintain_order="left").join(reasons, KEY, "left", maintain_order="left")


def with_driver_scores(db: DuckDBPyConnection, models: list[Saved], asked: pl.DataFrame) -> pl.DataFrame:
    if not models:
        return asked
    db.register("asked", asked)
    create_from(db, "judged", "driver_reasons")
    db.execute("create temp table targets as select * exclude (driver_reason) from judged where driver_reason is null")
    reasons = db.sql("select line, part, driver_reason from judged").pl()
    names = [SCORE_COLUMNS[model.record.model] for model in models]
    if reasons["driver_reason"].has_nulls():
        scored = score_targets(db, models)
        # A change that fits no isoform of the protein was scored as another residue's.
        reasons = reasons.update(
            scored.filter(~pl.col("is_placed")).select(
                *KEY, driver_reason=pl.lit("the wild-type residue is not the protein's")
            ),
            on=KEY,
        )
        asked = asked.join(
            scored.filter("is_placed")[[*KEY, *names, "driver_contributions"]],
            KEY,
            "left",
            maintain_order="left",
        )
    else:
        asked = asked.with_columns(
            *(pl.lit(None, pl.Float64).alias(name) for name in names),
            driver_contributions=pl.lit(None, pl.String),
        )
    return asked.join(reasons, KEY, "left", maintain_order="left")
