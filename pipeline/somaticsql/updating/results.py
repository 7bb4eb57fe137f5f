"""The steps after the build: what each depends on, what it writes, and how it runs."""

from duckdb import DuckDBPyConnection

from somaticsql.database.connection import column, identifier, insert
from somaticsql.parallel import Workers
from somaticsql.progress import log
from somaticsql.project.files import STATE_FOLDER
from somaticsql.project.fingerprint import Fingerprint, digest
from somaticsql.project.settings import Project

SAVED = ["saved_models", "feature_importance"]
# The rows that each step writes.
WRITTEN = {
    "recurrence": [
        *(f"{table} where benchmark is null" for table in SAVED),
        *[
            "training_runs",
            "model_predictions",
            "model_metrics",
            "transfer_metrics",
            "feature_selection",
            "missing_features",
        ],
        *["features_left_out", "selected_variants", "shape_profiles"],
    ],
    "drivers": [
        *(f"{table} where benchmark is not null" for table in SAVED),
        *["driver_predictions", "driver_profiles", "isoform_numbering"],
    ],
    "audit": ["predictor_metrics", "predictor_comparisons"],
}
FILES = "(select * exclude (file_id) from raw_files where kind {})"
ABOUT_LABELS = "('labels', 'variant_genes', 'scores', 'predictor_names', 'clusters', 'domains')"


def _content(db: DuckDBPyConnection, *relations: str) -> list[int]:
    return [column(db, f"select sum(hash(own)) from {relation} as own")[0] for relation in relations]


def _inputs(db: DuckDBPyConnection, project: Project, fingerprint: Fingerprint) -> dict[str, str]:
    settings = project.settings
    common = fingerprint.of("somaticsql", "resource", "setting train", "setting features", "setting simulated")
    variants = _content(db, FILES.format(f"not in {ABOUT_LABELS} and kind != 'genes'"), "panel_genes")
    own_features = _content(db, "cohort_samples", *map(identifier, settings.features.models))
    labels = _content(db, FILES.format(f"in {ABOUT_LABELS}"), "benchmark_variants", "benchmark_definitions")
    drivers = digest(common, variants, labels)
    return {
        "recurrence": digest(common, variants, own_features, settings.audit.resamples),
        "drivers": drivers,
        "audit": digest(drivers, settings.audit.resamples),
    }


def forget(db: DuckDBPyConnection, step: str) -> None:
    db.execute("".join(f"delete from {rows};" for rows in WRITTEN[step]))
    db.execute("update step_inputs set is_done = false where step = ?", [step])
    if step == "drivers":  # the audit scores their predictions
        forget(db, "audit")


def forget_outdated(db: DuckDBPyConnection, project: Project, fingerprint: Fingerprint) -> None:
    """After a build: no result outlives the data that it came from."""
    before = dict(db.execute("select step, digest from step_inputs").fetchall())
    for step, now in _inputs(db, project, fingerprint).items():
        if before.get(step) != now:
            forget(db, step)
            db.execute("delete from step_inputs where step = ?", [step])
            insert(db, "step_inputs", [{"step": step, "digest": now, "is_done": False}])


def run_step(
    db: DuckDBPyConnection,
    step: str,
    project: Project,
    fingerprint: Fingerprint,
    workers: Workers,
    compare: tuple[str, str] | None,
) -> None:
    if not project.settings.memory:  # these steps join too much at once to spill within a build's limit
        db.execute("reset memory_limit")
    forget(db, step)
    has_work = {"recurrence": "cohorts", "drivers": "benchmark_variants", "audit": "benchmark_variants"}[step]
    if column(db, f"select count(*) from {has_work}")[0]:
        # Imported here: XGBoost and SciPy take a second, which a build should not wait for.
        if step == "audit":
            from somaticsql.auditing.metrics import audit_predictors

            audit_predictors(db, project.settings.audit.resamples, compare)
        else:
            from somaticsql.training.drivers import train_drivers
            from somaticsql.training.fits import Fits
            from somaticsql.training.recurrence import train_recurrence

            fits = Fits(project.folder / STATE_FOLDER / step, fingerprint.parts["somaticsql version"], workers)
            (train_recurrence if step == "recurrence" else train_drivers)(db, project, fits)
            fits.forget_unused()
            if fits.n_reused:
                log.info(f"{step}: {fits.n_reused:,} fits had the same inputs as before, and were not repeated.")
    for name in column(db, "select table_name from duckdb_tables() where temporary"):
        db.execute(f"drop table temp.{identifier(name)}")
    db.execute("update step_inputs set is_done = true where step = ?", [step])
