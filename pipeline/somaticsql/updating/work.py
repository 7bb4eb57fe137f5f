"""What the steps of one command share, and the graph that they run in."""

import pkgutil
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from somaticsql.database import tables
from somaticsql.database.graph import Graph, Node, Step, read_steps
from somaticsql.database.models import LATER_STAGES, Model, read_models
from somaticsql.database.runner import Runner
from somaticsql.database.user_models import check_names, gathering
from somaticsql.loading.words import Vocabularies
from somaticsql.parallel import Workers
from somaticsql.project.fingerprint import Fingerprint
from somaticsql.project.settings import Project

if TYPE_CHECKING:
    from somaticsql.loading.reading import Trial
    from somaticsql.loading.survey import Survey

VIEWS_AND_MACROS = """
    select lower(schema_name || '.' || view_name), regexp_replace(sql, '(?is)^create view .*? as ', '')
    from duckdb_views() where database_name = current_database()
    union all
    select lower(schema_name || '.' || function_name) || '()',
        string_agg(if(function_type = 'macro', 'select ', '') || macro_definition, ';')
    from duckdb_functions() where database_name = current_database() group by all
"""


def project_graph(db: DuckDBPyConnection, project: Project, theirs: list[Model]) -> Graph:
    ours = [*Vocabularies(project.settings.words).macros, *read_models()]
    check_names(theirs, [*tables.written_tables(), *(name for model in ours for name in model.names)])
    own_names = {model.name for model in theirs}
    feature_models = [
        name for model in project.settings.features.models if (name := f"main.{model.lower()}") in own_names
    ]
    nodes: list[Node] = [*read_steps(feature_models), *(gathering(model, theirs) for model in ours), *theirs]
    made = {name for node in nodes for name in node.names} | tables.read_built(db).keys() if theirs else set()
    by_hand = {name: sql for name, sql in db.execute(VIEWS_AND_MACROS).fetchall() if name not in made} if theirs else {}
    return Graph(db, nodes, by_hand)


@dataclass
class Work:
    db: DuckDBPyConnection
    project: Project
    fingerprint: Fingerprint
    scratch: Path  # archives are unpacked here
    user_models: list[Model] = field(default_factory=list)
    changed_parts: Collection[str] = ()  # of the fingerprint, since the last build
    cluster: Workers | None = None
    compare: tuple[str, str] | None = None
    trial: "Trial | None" = None
    n_files_read: int = 0
    command: str = "build"
    is_build: bool = True  # false where the sources and settings are as they were
    start: float = field(default_factory=time.monotonic)

    @property
    def stages_run(self) -> list[str]:
        return ["build"] * self.is_build + [stage for stage in LATER_STAGES if stage in self.runner.stages_run]

    @cached_property
    def graph(self) -> Graph:
        return project_graph(self.db, self.project, self.user_models)

    @cached_property
    def runner(self) -> Runner:
        return Runner(self.db, self.graph, self.project.folder, self.fingerprint, self._do_step)

    def _do_step(self, db: DuckDBPyConnection, step: Step) -> None:
        pkgutil.resolve_name(f"somaticsql.{step.module}:{step.name}")(db, self)

    @cached_property
    def survey(self) -> "Survey":
        """A look at every file of the sources, taken only if a step needs it."""
        from somaticsql.loading.survey import survey_project

        return survey_project(self.project, self.scratch)
