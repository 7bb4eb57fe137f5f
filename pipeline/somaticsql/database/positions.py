"""Build the tables that scan every call a part at a time, and refresh them only where records have changed.

A model allows this with `refreshed by: position`. Each of its rows must have a variant_id, and depend on no record
further than REACH from that variant. It can then be run on some chromosomes, or on the records near a change, alone.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from duckdb import DuckDBPyConnection

from somaticsql.database.connection import column, literal
from somaticsql.database.graph import CALLS, Graph
from somaticsql.database.models import Model
from somaticsql.database.tables import quoted

REACH = 2  # the bases of one codon
MOST_CHANGED_RECORDS = 100_000  # with more, the whole table is built again
RECORDS_AT_ONCE = 2_500_000  # more would spill to disk under the usual limit of memory
RECORDS = "internal.records"
# No model of a user's can have these names, as no file can.
CHANGED, BEFORE, NEARBY = 'temp."/changed"', 'temp."/before"', 'temp."/nearby"'
PARTS = f"""
    select list(chrom) from (
        select chrom, (sum(count(*)) over (order by chrom) - count(*)) // {RECORDS_AT_ONCE} as part
        from {CALLS} where variant_id is not null group by chrom
    ) group by part
"""
# For a table that these models read, by a column that it has: the files whose records its `differing` rows are about.
FILES_OF = {
    "file_id": "select file_id from differing",
    "sample_id": "select file_id from internal.file_samples semi join differing using (dataset, sample_id)",
}


class ChangedPositions:
    def __init__(self, db: DuckDBPyConnection, graph: Graph, is_everywhere: bool) -> None:
        self.db = db
        self.is_everywhere = is_everywhere
        self.n_changed = self.n_nearby_is_for = 0
        models = [node for node in graph.nodes if isinstance(node, Model) and "refreshed by" in node.tags]
        stored = [node for node in graph.nodes if node.kind in ("table", "step") and node not in models]
        read = {name for node in graph.upstream(models, stored) if node not in stored for name in graph.reads[node]}
        self.watched = {name for name in read if graph.makers[name][0] in stored} - {CALLS}
        db.execute(f"create or replace temp table {CHANGED} (pos integer, variant_id varchar)")

    def add_files(self, file_ids: str) -> None:
        """Note the records of the files that a select gives: after they are added, and before they are removed."""
        if not self.is_everywhere:
            self.db.execute(
                f"""insert into {CHANGED} select pos, variant_id from {CALLS} anti join {CHANGED} using (variant_id)
                where file_id in ({file_ids}) and variant_id is not null limit {MOST_CHANGED_RECORDS + 1}"""
            )
            [self.n_changed] = column(self.db, f"select count(*) from {CHANGED}")
            self.is_everywhere = self.n_changed > MOST_CHANGED_RECORDS

    def remember(self, names: Iterable[str]) -> None:
        """Before a node writes these tables. No node writes two that are watched."""
        for name in self.watched.intersection(names) if not self.is_everywhere else ():
            self.db.execute(f"create or replace temp table {BEFORE} as from {quoted(name)}")

    def add_difference(self, name: str) -> None:
        """After a table has changed."""
        if name not in self.watched or self.is_everywhere:
            return
        now = quoted(name)
        keys = [key for key in FILES_OF if key in self.db.sql(f"from {now}").columns]
        if keys:
            differing = f"(from {now} except from {BEFORE}) union all (from {BEFORE} except from {now})"
            self.add_files(f"with differing as ({differing}) {FILES_OF[keys[0]]}")
        else:
            self.is_everywhere = True

    def fill(self, model: Model) -> None:
        """The model's table is empty."""
        for chromosomes in column(self.db, PARTS):
            with self._narrowed(f"from internal.all_records where chrom in ({', '.join(map(literal, chromosomes))})"):
                self.db.execute(f"insert into {model.relation} {model.sql}")

    def refresh(self, model: Model) -> None:
        if not self.n_changed:
            return
        if self.n_nearby_is_for != self.n_changed:
            nearby = f"select * replace (null::varchar as text) from {RECORDS} where {_within(2 * REACH)}"
            self.db.execute(f"create or replace temp table {NEARBY} as {nearby}")
            self.n_nearby_is_for = self.n_changed
        affected = f"""variant_id in (
            select variant_id from {CHANGED} union all select variant_id from {NEARBY} where {_within(REACH)}
        )"""
        self.db.execute(f"delete from {model.relation} where {affected}")
        with self._narrowed(f"from {NEARBY}"):
            self.db.execute(f"insert into {model.relation} select * from ({model.sql}) where {affected}")

    @contextmanager
    def _narrowed(self, records: str) -> Iterator[None]:
        self.db.execute(f"alter view {RECORDS} rename to all_records; create view {RECORDS} as {records}")
        yield
        self.db.execute(f"drop view {RECORDS}; alter view internal.all_records rename to records")


def _within(distance: int) -> str:
    return f"pos in (select pos + unnest(range({-distance}, {distance + 1}))::integer from {CHANGED})"
