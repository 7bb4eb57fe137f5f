"""Bring the nodes of the graph up to date, redoing only those whose definition or inputs have changed."""

import re
from collections.abc import Callable, Collection, Iterable
from contextlib import chdir, nullcontext
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from somaticsql.database import tables
from somaticsql.database.connection import column, joining_as_written, new_cursor
from somaticsql.database.graph import Graph, Node, Step
from somaticsql.database.models import Model
from somaticsql.database.positions import ChangedPositions
from somaticsql.database.statements import located
from somaticsql.database.tables import Built, quoted
from somaticsql.errors import InputError, listing, suggestion
from somaticsql.project.fingerprint import Fingerprint, digest

MOST_FAULTS_SHOWN = 5
# These tables are large, and their rows follow from their files.
FILES_OF = {
    "raw.records": "raw.variant_files",
    "raw.table_lines": "raw.table_files",
    "raw.score_lines": "raw.score_files",
}


class Runner:
    """A table that is built again with the same rows counts as unchanged, so what comes after it is left alone.

    Where a node is out of date and its stage is not to run, it is emptied: no result outlives the data it came from.
    """

    def __init__(
        self,
        db: DuckDBPyConnection,
        graph: Graph,
        folder: Path,
        fingerprint: Fingerprint,
        do_step: Callable[[DuckDBPyConnection, Step], None],
    ) -> None:
        self.db = db
        self.graph = graph
        self.folder = folder
        self.fingerprint = fingerprint
        self.do_step = do_step
        self.built = tables.read_built(db)
        self.positions = ChangedPositions(db, graph, is_everywhere="main.calls" not in self.built)
        self.changed: set[str] = set()
        self.stages_run: set[str] = set()
        self._visited: set[Node] = set()
        self._made: dict[str, Model] = {}
        self._tidy()

    def _tidy(self) -> None:
        """Drop what no model defines any longer, and forget what users have dropped or edited by hand."""
        present = tables.relations(self.db)
        tables.check_not_theirs(self.graph.makers, {name: present[name] for name in present.keys() - self.built.keys()})
        gone = [own for own in self.built.values() if own.subject == "your own" and own.name not in self.graph.makers]
        tables.drop(self.db, [(own.kind, own.name) for own in gone])
        for own in gone:
            del self.built[own.name]
        for name, own in self.built.items():
            is_public_table = name.startswith("main.") and own.kind == "table" and own.content
            if own.kind in ("table", "view") and (
                name not in present or (is_public_table and self._content(quoted(name)) != own.content)
            ):
                self.positions.is_everywhere = True
                for maker in self.graph.makers.get(name, ()):
                    self.built[maker.name].definition = own.content = None

    def run(self, nodes: Iterable[Node], stages: Collection[str], forced: Collection[Node] = ()) -> None:
        """`nodes` are in the graph's order. Those in `forced` are redone even if they are up to date."""
        for node in nodes:
            if node in self._visited:
                continue
            self._visited.add(node)
            definition = self.fingerprint.of(*node.settings) if isinstance(node, Step) else digest(node.sql)
            before = self.built.get(node.name, Built(node.name, node.kind))
            is_new = before.definition != definition
            is_stale = is_new or node in forced or not self.changed.isdisjoint(self.graph.reads[node])
            if isinstance(node, Model) and node.kind in ("view", "macro", "query"):
                self._define(node, is_new)
                self.changed.update(node.names if is_stale else ())
                is_done = True
            elif node.stage in stages:
                if is_stale or not before.is_done:
                    self._write(node, is_new, is_filled=True)
                    self.stages_run.add(node.stage)
                is_done = True
            else:
                if is_new or (is_stale and before.is_done):
                    self._write(node, is_new, is_filled=False)
                is_done = before.is_done and not is_stale
            for name in [node.name] if isinstance(node, Step) else node.names:
                own = self.built.setdefault(name, Built(name, node.kind))
                own.subject, own.stage, own.definition, own.is_done = node.subject, node.stage, definition, is_done

    def finish(self) -> None:
        for name, columns in tables.describe(self.db, self._made).items():
            self.built[name].columns = columns
        tables.write_built(self.db, self.built.values())

    def _define(self, model: Model, is_new: bool) -> None:
        if not is_new or model.kind == "query":
            return
        if model.kind == "macro":
            self._execute(model, re.sub(r"(?im)^create macro", "create or replace macro", model.sql))
        else:
            self._execute(model, f"create or replace view {model.relation} as {model.sql}")
        self._made[model.name] = model

    def _write(self, node: Node, is_new: bool, is_filled: bool) -> None:
        self.positions.remember(node.names)
        if isinstance(node, Step):
            self._run_step(node, is_filled)
        elif node.kind == "check":
            return self._check(node)
        elif "refreshed by" in node.tags and not is_new and not self.positions.is_everywhere:
            self.positions.refresh(node)
        else:
            self._create_table(node, is_filled)
        for name in node.names:
            own = self.built.setdefault(name, Built(name, "table"))
            if isinstance(node, Model) and "refreshed by" in node.tags:
                self.changed.add(name)  # too large to compare
                continue
            content = self._content(
                f"(select file_id, load_key from {FILES_OF[name]})" if name in FILES_OF else quoted(name)
            )
            if content != own.content:
                own.content = content
                self.changed.add(name)
                self.positions.add_difference(name)

    def _content(self, relation: str) -> str:
        return column(self.db, f'select concat(count(*), \' \', sum(hash("/row"))) from {relation} as "/row"')[0]

    def _run_step(self, step: Step, is_filled: bool) -> None:
        self.db.execute("".join(f"delete from {table} where {step.own_rows};" for table in step.writes))
        if is_filled and (not step.needs_rows_in or column(self.db, f"select 1 from {step.needs_rows_in} limit 1")):
            # Whatever the step sets or registers is its own, and ends with it.
            with new_cursor(self.db) as db:
                self.do_step(db, step)

    def _create_table(self, model: Model, is_filled: bool) -> None:
        is_in_parts = "refreshed by" in model.tags
        select = model.sql if is_filled and not is_in_parts else f"select * from ({model.sql}) limit 0"
        with nullcontext() if model.is_users else joining_as_written(self.db):
            self._execute(model, f"create or replace table {model.relation} as {select}")
            if is_in_parts:
                self.positions.fill(model)
        self._made[model.name] = model
        if model.needs_columns:
            found = self.db.sql(f"select * from {model.relation}").columns
            if missing := set(model.needs_columns) - set(map(str.lower, found)):
                raise InputError(f"{model.path} must return {listing(sorted(missing))}. It has: {listing(found)}.")

    def _execute(self, model: Model, statement: str) -> None:
        if not model.is_users:
            self.db.execute(statement)
            return
        try:
            with chdir(self.folder):  # DuckDB looks for a file in the working directory first
                self.db.execute(statement)
        except duckdb.OutOfMemoryException:
            raise
        except duckdb.Error as error:
            message = located(error, model.path)
            # DuckDB can suggest only what has been built so far.
            if unknown := re.search(r"Table with name (\S+) does not exist", str(error)):
                known = [
                    name.removeprefix("main.") for name in self.graph.makers if "(" not in name and "/" not in name
                ]
                message = f"{message.splitlines()[0]} {suggestion(unknown[1], known)}"
            raise InputError(message) from None

    def _check(self, check: Model) -> None:
        """Each row is a fault, and the file's header the remedy."""
        if faults := column(self.db, f"select * from ({check.sql}\n) limit {MOST_FAULTS_SHOWN + 1}"):
            more = ["... and more."] if len(faults) > MOST_FAULTS_SHOWN else []
            raise InputError("\n".join([*faults[:MOST_FAULTS_SHOWN], *more, check.comment]))
