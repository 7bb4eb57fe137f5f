"""Score new variants."""

from pathlib import Path

import polars as pl
from duckdb import DuckDBPyConnection

from somaticsql.commands.connect import connect
from somaticsql.database.connection import column
from somaticsql.database.queries import query_text
from somaticsql.drivers.scoring import all_substitutions, driver_models, score_targets
from somaticsql.errors import InputError, listing, suggestion
from somaticsql.exporting.files import WRITERS, write_frame
from somaticsql.predicting.annotated_vcf import write_vcf
from somaticsql.predicting.feature_models import with_feature_models
from somaticsql.predicting.scoring import recurrence_scores, with_driver_scores
from somaticsql.predicting.variants import loaded
from somaticsql.progress import log
from somaticsql.project.model_files import MODELS_FOLDER, record_with_parts
from somaticsql.project.outputs import check_output
from somaticsql.project.settings import Project, read_project
from somaticsql.reference.opening import warehouse_build
from somaticsql.training import saved


def predict(
    file: str | Path | None = None,
    folder: str | Path = ".",
    *,
    gene: str | None = None,
    cohort: str | None = None,
    dataset: str | None = None,
    benchmark: str | None = None,
    model: str | Path | None = None,
    build: str | None = None,
    output: str | Path | None = None,
) -> pl.DataFrame:
    """Score the variants or protein changes of a file, or every substitution in a gene.

    Parameters
    ----------
    cohort, dataset
        Whose recurrence model to use; by default PANCAN's. A recurrence score is not a driver call.
    benchmark
        Whose driver models to use; by default DRGN's.
    model
        The JSON record of one saved model, to use instead of the project's.
    build
        The file's genome build, if it states none; by default the warehouse's.
    output
        A .tsv, .csv, .parquet, .arrow or .vcf file to write too.

    Returns one row per line and allele: each score with its top contributions, or why there is none.
    """
    if (file is None) == (gene is None):
        raise InputError("Give either a file to score or a gene.")
    project = read_project(folder)
    if output:
        inputs = [Path(file)] if file else []
        inputs += record_with_parts(Path(model)) if model else []
        check_output(output, [*WRITERS, ".vcf"] if file else WRITERS, folder, inputs)
    with connect(folder) as db:
        if model:
            given = saved.load(Path(model))
            recurrence, drivers = (None, [given]) if given.record.benchmark else (given, [])
        else:
            recurrence, drivers = (
                _recurrence_model(db, project, cohort, dataset),
                driver_models(db, project.folder, benchmark),
            )
        if not drivers and (gene or not recurrence):
            raise InputError(f"The project has no {'driver' if gene else 'saved'} model. Run `somaticsql train`.")
        if file is None:
            result = _score_gene(db, str(gene), drivers)
            if output:
                write_frame(result, Path(output))
            return result
        target = (recurrence and recurrence.record.build) or warehouse_build(db)
        with loaded(db, project, Path(file), build, target) as (own_project, own_db):
            result = own_db.sql(query_text(own_db, "asked_variants")).pl()
            if recurrence:
                is_needed = bool(cohort or model or not drivers)
                result = recurrence_scores(
                    own_db, own_project, recurrence, with_feature_models(db, own_db, project, result), is_needed
                ).drop("unknown_to")
            result = with_driver_scores(db, drivers, result).drop("file_id", "problem", "consequence_problem")
            if output and Path(output).suffix.lower() == ".vcf":
                write_vcf(own_db, own_project, result, Path(output))
            elif output:
                write_frame(result.drop("part"), Path(output))
    for name in ("recurrence_score", "driver_score", "driver_score_no_cohort"):
        if name in result.columns:
            log.info(f"{name}: {result[name].count():,} of {len(result):,} rows scored.")
    return result.drop("part")


def _recurrence_model(
    db: DuckDBPyConnection, project: Project, cohort: str | None, dataset: str | None
) -> saved.Saved | None:
    found = db.execute(
        """select cohort, dataset, file from saved_models
        where cohort is not null and dataset = coalesce($dataset::varchar, dataset)
        order by cohort != 'PANCAN', model != $protocol, cohort, dataset""",
        {"dataset": dataset, "protocol": project.settings.train.protocol},
    ).fetchall()
    cohorts = list(dict.fromkeys(name for name, *_ in found))
    if (cohort and cohort not in cohorts) or (dataset and not found):
        raise InputError(f"There is no model of '{cohort or dataset}'. {suggestion(cohort or '', cohorts)}")
    if not cohort and len(cohorts) > 1 and "PANCAN" not in cohorts:
        raise InputError(f"Name a cohort, one of {listing(cohorts)}.")
    own = [row for row in found if row[0] == (cohort or cohorts[0])]
    if len(datasets := sorted({row[1] for row in own})) > 1:
        raise InputError(
            f"Several datasets have a model of {own[0][0]}. Name one of {listing(datasets)} with --dataset."
        )
    return saved.load(project.folder / MODELS_FOLDER / own[0][2]) if own else None


def _score_gene(db: DuckDBPyConnection, gene: str, models: list[saved.Saved]) -> pl.DataFrame:
    [symbol] = column(db, "select current_symbol($gene::varchar)", gene=gene)
    known = column(db, "select gene from internal.gene_proteins")
    if symbol not in known:
        raise InputError(f"`proteins` under [resources] has no protein for '{gene}'. {suggestion(gene, known)}")
    return (
        score_targets(db, all_substitutions(db, [symbol]), models)
        .drop("number", "is_placed", "has_calls")
        .rename({"place": "residue"})
    )
