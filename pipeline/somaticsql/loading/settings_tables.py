"""Store the settings that the SQL models read, so that ad-hoc queries and reports agree."""

import json
from datetime import UTC, datetime

import duckdb
import msgspec
from duckdb import DuckDBPyConnection

from somaticsql import __version__
from somaticsql.database.connection import insert
from somaticsql.loading.callers import all_callers
from somaticsql.loading.words import Vocabularies
from somaticsql.project.paths import resource_files
from somaticsql.project.settings import Benchmark, Project
from somaticsql.reference.builds import BUILD_OF_NAME
from somaticsql.updating.work import Work

PAPERS_BENCHMARKS = [
    Benchmark("EXPDRV", "ALL"),
    Benchmark("EXPDRV", "NEUT"),
    Benchmark("EXPDRV", "DEL"),
    Benchmark("EXPDRV", "ALL", name="DRGN", mixed_genes_only=True),
]


def record_settings(db: DuckDBPyConnection, work: Work) -> None:
    project, settings = work.project, work.project.settings
    train, audit = settings.train, settings.audit
    about = {"title": settings.title or project.folder.name, "version": __version__}
    insert(db, "raw.project", [about | {"built_at": datetime.now(UTC).replace(tzinfo=None)}])
    insert(
        db,
        "raw.training_settings",
        [{"seed": train.seed, "protocol": train.protocol, "is_simulated": settings.simulated}],
    )
    insert(db, "raw.label_settings", [{"is_somatic_only": audit.somatic_only, "synth_cohort": audit.synth_cohort}])
    insert(db, "raw.words", Vocabularies(settings.words).rows)
    insert(db, "raw.build_names", [{"name": name, "build": build} for name, build in BUILD_OF_NAME.items()])
    files = [
        {"benchmark": model.path.stem, "is_from_counts": work.graph.depends_on_calls(model)}
        for model in work.user_models
        if model.path.parent.name == "benchmarks"
    ]
    insert(db, "raw.benchmark_files", files)
    insert(db, "thresholds", [{"cohort": name, "threshold": n} for name, n in settings.train.thresholds.items()])
    insert(db, "cancer_diseases", [{"word": word} for word in settings.audit.cancer_diseases])
    pairs = {pair.name or f"{pair.positives}+{pair.negatives}": pair for pair in PAPERS_BENCHMARKS + settings.benchmark}
    definitions = [
        {
            "benchmark": name,
            "positives": pair.positives,
            "negatives": pair.negatives,
            "is_mixed_only": pair.mixed_genes_only,
            "is_from_counts": pair.positives == "REC" or pair.negatives in ("NONREC", "SYNTH"),
        }
        for name, pair in pairs.items()
    ]
    insert(db, "raw.benchmark_definitions", definitions)
    insert(db, "raw.callers", msgspec.to_builtins(all_callers(settings.caller)))
    insert(db, "raw.recorded_settings", [{"name": name, "value": value} for name, value in _as_text(project).items()])


def _as_text(project: Project) -> dict[str, str]:
    """Paths are cut to their file names, and sources left to `internal.files`: the report shows these."""
    settings = msgspec.to_builtins(project.settings)
    shown = {f"resources.{name}": path.name for name, path in resource_files(project).items()}
    shown |= {name: json.dumps(settings[name]) for name in ("build", "memory", "benchmark") if settings[name]}
    for section in ("features", "audit", "train"):
        shown |= {
            f"{section}.{name}": json.dumps(value) for name, value in settings[section].items() if value is not None
        }
    return shown | {"version.somaticsql": __version__, "version.duckdb": duckdb.__version__}
