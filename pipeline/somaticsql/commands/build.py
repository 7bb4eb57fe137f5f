"""Sources to warehouse."""

from pathlib import Path
from typing import TYPE_CHECKING

from somaticsql.auditing.similarity import cluster_proteins
from somaticsql.database import catalog
from somaticsql.database.models import Runner, read_models, run_checks
from somaticsql.database.user_models import with_user_models
from somaticsql.database.writing import rewriting
from somaticsql.errors import InputError
from somaticsql.features.catalog import write_catalog
from somaticsql.loading.inputs import find_inputs
from somaticsql.loading.loader import load
from somaticsql.loading.reference import choose_build
from somaticsql.loading.settings_tables import record_settings
from somaticsql.progress import progress
from somaticsql.project.settings import PROJECT_FILE, read_project

if TYPE_CHECKING:
    import polars as pl


def build(folder: str | Path = ".") -> "pl.DataFrame":
    """Load the project's sources and build the SQL models.

    The last warehouse stays as it was unless all of that succeeds.
    Returns `load_summary`: what became of each file's lines.
    """
    project = read_project(folder)
    if not project.settings.source:
        raise InputError(f"{PROJECT_FILE} names no source. Add a [[source]] with the `path` of a file.")
    inputs = find_inputs(project)
    genome_build = choose_build(project, inputs)
    models = with_user_models(read_models(), project.folder / "sql")
    with rewriting(project) as db:
        theirs = catalog.drop_ours(db)
        catalog.create_tables(db, models, theirs)
        record_settings(db, project, genome_build)
        runner = Runner(db, models)
        load(runner, project, inputs, genome_build)
        with progress("Building models", len(pending := runner.pending())) as advance:
            for model in pending:
                runner.create(model)
                advance(1)
        run_checks(db)
        cluster_proteins(db)
        write_catalog(db, project)
        catalog.record_ours(db, models, theirs)
        return db.sql("select * from load_summary order by file").pl()


