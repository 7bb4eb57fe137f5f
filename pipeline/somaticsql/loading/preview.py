"""Load the beginning of each source into a scratch warehouse, to show what a build would decide."""

from dataclasses import dataclass, replace

import polars as pl

from somaticsql.database import tables
from somaticsql.database.connection import column, open_database
from somaticsql.database.summaries import DECISIONS, DOUBTS, PASSED_OVER
from somaticsql.errors import InputError
from somaticsql.loading.reading import Trial
from somaticsql.loading.survey import Survey
from somaticsql.project.fingerprint import take_fingerprint
from somaticsql.project.settings import Project
from somaticsql.updating.work import Work

PREVIEW_BYTES = 16 * 2**20
# Whether a source's own name could stand for a cancer type.
SOURCES = """
    with named as (
        select variant_files.source, file_samples.* from internal.file_samples
        inner join raw.variant_files using (file_id)
    ),
    shared as (select donor_id from named group by donor_id having count(distinct source) > 1)
    select
        source,
        count(distinct donor_id) as n_donors,
        bool_and(cancer_type = 'UNKNOWN') as lacks_cancer_type,
        bool_or(donor_id in (from shared)) as shares_donors
    from named group by source
    union all
    select source, 2, bool_and(projects.cancer_type = 'UNKNOWN'), false
    from internal.aggregated_projects as projects inner join raw.variant_files using (file_id) group by source
"""


@dataclass(frozen=True)
class Preview:
    decisions: pl.DataFrame  # `source_decisions`, with is_partial for sources that were not read whole
    sources: pl.DataFrame
    passed_over: pl.DataFrame
    notes: list[str]
    refusals: list[InputError]  # what would stop a build

    def with_cancer_types(self, names: dict[str, str]) -> "Preview":
        """As it will be once these sources have these cancer types."""
        rows = [
            row | {"cancer_types": [names.get(row["source"], name) if name == "UNKNOWN" else name for name in types]}
            for row in self.decisions.iter_rows(named=True)
            for types in [row["cancer_types"] or []]
        ]
        return replace(self, decisions=pl.DataFrame(rows, self.decisions.schema))


def preview(project: Project, survey: Survey, n_bytes: int | None = PREVIEW_BYTES) -> Preview:
    """The project must have no resources. Builds play no part: every line is taken as it stands."""
    trial = Trial(n_bytes)
    with open_database() as db:
        tables.start_anew(db)
        work = Work(db, project, take_fingerprint(project), project.folder, trial=trial)
        work.survey, graph = survey, work.graph
        shown = [*graph.makers["main.source_decisions"], *graph.makers["internal.loading_doubts"]]
        work.runner.run(graph.in_order(shown), ["build"])
        try:
            if not trial.cut_sources and not trial.refusals:
                work.runner.run(graph.in_order(node for node in graph.nodes if node.kind == "check"), ["build"])
        except InputError as error:
            trial.refusals.append(error)
        return Preview(
            db.sql(DECISIONS).pl().with_columns(is_partial=pl.col("source").is_in(trial.cut_sources)),
            db.sql(SOURCES).pl().with_columns(is_partial=pl.col("source").is_in(trial.cut_sources)),
            db.sql(PASSED_OVER).pl(),
            [] if trial.cut_sources or trial.refusals else column(db, DOUBTS),
            trial.refusals,
        )
