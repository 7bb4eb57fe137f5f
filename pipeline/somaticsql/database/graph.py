"""One dependency graph of SQL models, users' models and Python steps."""

import tomllib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush
from typing import Any

from duckdb import DuckDBPyConnection

from somaticsql import folders
from somaticsql.database.models import HISTORY, LATER_STAGES, Model
from somaticsql.database.syntax import plain_references, references
from somaticsql.errors import InputError

CALLS = "raw.records"


@dataclass(frozen=True, eq=False)
class Step:
    """Work that Python does. sql/steps.toml lists the steps, and explains these fields."""

    name: str
    stage: str
    module: str
    writes: Collection[str]
    reads: Collection[str] = ()
    settings: Collection[str] = ()
    needs_rows_in: str | None = None
    own_rows: str = "true"
    kind = subject = "step"
    is_users = False

    @property
    def names(self) -> Collection[str]:
        return self.writes


def read_steps(own_features: list[str]) -> list[Step]:
    stages = tomllib.loads((folders.SQL / "steps.toml").read_text(encoding="utf-8"))
    lists = stages.pop("lists") | {"OWN_FEATURES": own_features}

    def expanded(value: Any) -> Any:
        if isinstance(value, str):
            return value
        return [name for own in value for name in (expanded(lists[own]) if own in lists else [own])]

    return [
        Step(name, stage, **{key: expanded(value) for key, value in fields.items()})
        for stage, steps in stages.items()
        for name, fields in steps.items()
    ]


Node = Model | Step


class Graph:
    def __init__(self, db: DuckDBPyConnection, nodes: list[Node], by_hand: Mapping[str, str] = {}) -> None:
        """`by_hand` has the SQL of the views and macros that users made in the warehouse."""
        self.nodes = nodes
        self.makers: dict[str, list[Node]] = defaultdict(list)
        for node in nodes:
            for name in node.names:
                self.makers[name].append(node)
        models = [node for node in nodes if isinstance(node, Model)]
        theirs = {model: model.sql for model in models if model.is_users or model.gathers_users}
        parsed = dict(zip([*theirs, *by_hand], references(db, [*theirs.values(), *by_hand.values()]), strict=True))
        for own in parsed.values():
            if own.is_partial:  # so that no label can come from the counts unseen
                own.names.add("main.calls")
        self._by_hand = {name: parsed[name].names for name in by_hand}
        self.using_hand_made = {model for model in theirs if not parsed[model].names.isdisjoint(by_hand)}
        self._queries = {f"main.{model.path.stem}": model.name for model in models if "takes" in model.tags}
        self.reads: dict[Node, set[str]] = {
            model: self._known(model, (parsed.get(model) or plain_references(model.sql)).names) for model in models
        }
        self.reads |= {node: self._of_step(node) for node in nodes if isinstance(node, Step)}

    def _of_step(self, step: Step) -> set[str]:
        """A step reads what its queries do, and does not wait for its own tables."""
        names, waiting = set(), [*step.reads, *filter(None, [step.needs_rows_in])]
        while waiting:
            name = waiting.pop()
            if (maker := self.makers[name][0]).kind == "query":
                waiting += self.reads[maker]
            else:
                names.add(name)
        return names - set(step.writes)

    def _known(self, model: Model, names: set[str]) -> set[str]:
        if model.is_users:
            while hidden := {name for view in names for name in self._by_hand.get(view, ())} - names:
                names = names | hidden
        elif model.kind == "query":
            taken = {f"main.{name}" for name in model.tags.get("takes", "lines, previous").split(", ")}
            names = (names - taken) | {self._queries[name] for name in taken & self._queries.keys()}
            names |= {name.replace("main.", "internal.") for name in names if name.endswith("()")}
        # The macros of one file can use each other.
        return {name for name in names if name in self.makers and not (name.endswith("()") and name in model.names)}

    def inputs(self, node: Node) -> set[Node]:
        return {maker for name in self.reads[node] for maker in self.makers[name]}

    def upstream(self, nodes: Iterable[Node], stops: Collection[Node] = ()) -> set[Node]:
        """These nodes and all that they rest on, but not what lies behind `stops`."""
        found, waiting = set(), list(nodes)
        while waiting:
            if (node := waiting.pop()) not in found:
                found.add(node)
                waiting += [] if node in stops else self.inputs(node)
        return found

    def depends_on_calls(self, node: Node) -> bool:
        """A label that takes only its gene's name from the calls does not."""
        stops = self.makers["internal.label_genes"]
        return any(CALLS in self.reads[own] for own in self.upstream([node], stops) if own not in stops)

    def in_order(self, nodes: Iterable[Node] | None = None) -> list[Node]:
        """These, or all, with what they rest on. Whatever can come before the checks and later stages does."""
        wanted = self.upstream(self.nodes if nodes is None else nodes)
        sorter = TopologicalSorter({node: self.inputs(node) for node in self.nodes if node in wanted})
        try:
            sorter.prepare()
        except CycleError as error:
            raise InputError(_circle(error.args[1][1:])) from None
        numbers, stages = {node: number for number, node in enumerate(self.nodes)}, ["build", *LATER_STAGES, HISTORY]
        ready: list[tuple[int, bool, int]] = []
        order = []
        while sorter.is_active():
            for node in sorter.get_ready():
                heappush(ready, (stages.index(node.stage), node.kind == "check", numbers[node]))
            order.append(self.nodes[heappop(ready)[2]])
            sorter.done(order[-1])
        return order


def _circle(nodes: list[Node]) -> str:
    start = next((number for number, node in enumerate(nodes) if node.is_users), 0)
    names = [node.path.name if isinstance(node, Model) else node.name for node in [*nodes[start:], *nodes[: start + 1]]]
    why = " Benchmarks and cohorts decide which scores are loaded." if "load_scores" in names else ""
    return f"These SQL models use each other in a circle, each feeding the next: {' -> '.join(names)}.{why}"
