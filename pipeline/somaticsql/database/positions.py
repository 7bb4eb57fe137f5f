"""Refresh a large table only at the positions whose records have changed.

A model asks for this with `refreshed by: position`. Each of its rows must have a variant_id, and depend on no record
further than REACH from that variant. The model is then run on the records near the changes alone.
"""

from collections.abc import Iterable

from duckdb import DuckDBPyConnection

from somaticsql.database.connection import column
from somaticsql.database.graph import CALLS, Graph
from somaticsql.database.models import Model
from somaticsql.database.tables import quoted

REACH = 1
MOST_CHANGED_RECORDS = 100_000  # with more, the whole table is built again
RECORDS = "internal.records"
# No model of a user's can have these names, as no file can.
CHANGED, BEFORE, NEARBY = 'temp."/changed"', 'temp."/before"', 'temp."/nearby"'
# For a table that these models read, by a column that it has: the files whose records its `differing` rows are about.
FILES_OF = {
    "file_id": "select file_id from differing",
    "sample_id": "select file_id from internal.file_samples semi join differing using (dataset, sample_id)",
}


class ChangedPositions:
    def __init__(self, db: DuckDBPyConnection, graph: Graph, is_everywhere: bool) -> None:
        self.db = db
        self.is_everywhere = is_everywhere
        self.is_nearby_current = False
        models = [node for node in graph.nodes if isinstance(node, Model) and "refreshed by" in node.tags]
        stored = [node for node in graph.nodes if node.kind in ("table", "step") and node not in models]
        read = {name for node in graph.upstream(models, stored) if node not in stored for name in graph.reads[node]}
        self.watched = {name for name in read if graph.makers[name][0] in stored} - {CALLS}
        db.execute(f"create or replace temp table {CHANGED} (pos integer, variant_id varchar)")

    def add_files(self, file_ids: str) -> None:
        """Note the records of the files that a select gives: after they are added, and before they are removed."""
        if not self.is_everywhere:
            self.db.execute(
                f"""insert into {CHANGED} select pos, variant_id from {CALLS}
                where file_id in ({file_ids}) and variant_id is not null limit {MOST_CHANGED_RECORDS + 1}"""
            )
            self.is_everywhere = column(self.db, f"select count(*) from {CHANGED}")[0] > MOST_CHANGED_RECORDS
            self.is_nearby_current = False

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

    def refresh(self, model: Model) -> None:
        db = self.db

        def within(distance: int) -> str:
            return f"pos in (select pos + unnest(range({-distance}, {distance + 1}))::integer from {CHANGED})"

        if not self.is_nearby_current:
            db.execute(f"create or replace temp table {NEARBY} as from {RECORDS} where {within(2 * REACH)}")
            self.is_nearby_current = True
        affected = f"""variant_id in (
            select variant_id from {CHANGED} union all select variant_id from {NEARBY} where {within(REACH)}
        )"""
        db.execute(f"alter view {RECORDS} rename to all_records; create view {RECORDS} as from {NEARBY}")
        db.execute(f"delete from {model.relation} where {affected}")
        db.execute(f"insert into {model.relation} select * from ({model.sql}) where {affected}")
        db.execute(f"drop view {RECORDS}; alter view internal.all_records rename to records")
