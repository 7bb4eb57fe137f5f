"""Add the scores of saved models to the rows of a file."""

import glob

import polars as pl
from duckdb import DuckDBPyConnection

from somaticsql.database.connection import literal
from somaticsql.database.queries import execute, query_text
from somaticsql.drivers.scoring import SCORE_COLUMNS, score_targets
from somaticsql.errors import InputError, listing
from somaticsql.features.catalog import read_catalog
from somaticsql.progress import log
from somaticsql.project.settings import Project
from somaticsql.recurrence.examples import FeatureSource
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
        remedies = "; ".join(dict.fromkeys(lacking.values()))
        message = f"This file cannot give the {record.cohort} model its features {listing(lacking, 4)}: {remedies}."
        if is_needed:
            raise InputError(message)
        log.warning(f"No recurrence scores. {message}")
        return asked
    background = literal(glob.escape(str(model.path.parent / str(record.background_file))))
    source = FeatureSource(db, project, [features[name] for name in record.features])
    needs_context = any(feature.reach for feature in source.features)
    reasons = execute(db, query_text(db, "recurrence_reasons", asked=asked), needs_context=needs_context).pl()
    db.register("reasons", reasons)
    examples = source.examples(
        f"""select variant_id, file_id, line, line as own_line, part, null::varchar as own_change,
        {literal(str(record.dataset))} as own_dataset, {literal(str(record.cohort))} as own_cohort
        from reasons where reason is null""",
        f"from read_parquet({background})",
        "own_line, part",
    )
    db.register(
        "scored",
        examples.rows.select(
            line="own_line",
            part="part",
            score=model.fitted.scores(examples.features),
            contributions=model.contributions(examples.features),
        ),
    )
    scored = db.sql(
        f"""select line, part, score as recurrence_score,
            internal.at_base_rate(score, 0.5, {record.base_rate}::double) as recurrence_probability,
            contributions as recurrence_contributions, reason
        from reasons left join scored using (line, part)"""
    ).pl()
    log.info(
        f"Recurrence in {record.cohort}: more than {record.threshold} donors against one, at a base rate of "
        f"{record.base_rate:.2%}. A recurrence score is not a driver call."
    )
    return asked.join(scored, KEY, "left", maintain_order="left")


def with_driver_scores(db: DuckDBPyConnection, models: list[Saved], asked: pl.DataFrame) -> pl.DataFrame:
    if not models:
        return asked
    judged = db.sql(query_text(db, "driver_reasons", asked=asked)).pl()
    reasons = judged[[*KEY, "driver_reason"]]
    names = [SCORE_COLUMNS[model.record.model] for model in models]
    if reasons["driver_reason"].has_nulls():
        scored = score_targets(db, judged.filter(pl.col("driver_reason").is_null()).drop("driver_reason"), models)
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
