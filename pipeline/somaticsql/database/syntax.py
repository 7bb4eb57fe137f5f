"""What a piece of SQL reads, by DuckDB's own parser."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import msgspec
from duckdb import DuckDBPyConnection

from somaticsql.database.connection import literal

MACRO_HEAD = re.compile(
    r"(?is)^(?:\s|--[^\n]*\n|/\*.*?\*/)*+create\s+(?:or\s+replace\s+)?macro\s[^(]*\((.*?)\)\s*as\b\s*(table\b)?"
)


@dataclass
class References:
    names: set[str] = field(default_factory=set)  # as in `main.calls`, or `internal.is_rare()` for a function
    texts: set[str] = field(default_factory=set)  # what stands where a table or a file could, in its letter case
    is_partial: bool = False  # it can read more than the parser shows


def references(db: DuckDBPyConnection, texts: list[str]) -> list[References]:
    """For each select, or each set of `create macro` statements."""
    if not texts:
        return []
    selects = [(number, select) for number, sql in enumerate(texts) for select in _selects(db, sql)]
    listed = literal(msgspec.json.encode([select for _, select in selects]).decode())
    trees = db.execute(
        f"select json_serialize_sql(unnest({listed}::json::varchar[]), skip_null := true, skip_empty := true)"
    ).fetchall()
    found = [References() for _ in texts]
    for (number, select), (tree,) in zip(selects, trees, strict=True):
        parsed = msgspec.json.decode(tree)
        if parsed["error"]:  # DuckDB gives no tree for a pivot
            _search(select, found[number])
            found[number].is_partial = True
        else:
            _walk(parsed, frozenset(), False, found[number])
    return found


def _selects(db: DuckDBPyConnection, sql: str) -> Iterator[str]:
    """The parser gives a tree only for a select, so a macro's body is made into one."""
    if not MACRO_HEAD.match(sql):
        yield sql
        return
    for statement in (part.query for part in db.extract_statements(sql)):
        if head := MACRO_HEAD.match(statement):
            yield ("" if head[2] else "select ") + statement[head.end() :]
            yield from (f"from query_table({default})" for default in re.findall("'[^']*'", head[1]))


def _qualified(path: list[str]) -> str:
    return ".".join(["main", *(part for part in path if part.lower() != "warehouse")][-2:]).lower()


def _search(sql: str, found: References) -> None:
    """By pattern, which finds too much rather than too little."""
    code = re.sub("--.*", "", sql)
    found.texts.update(re.findall(r"'([^']+)'", code))
    found.names.update(f"{_qualified(name.split('.'))}()" for name in set(re.findall(r"\b([\w.]++)\(", code)))
    for name in re.findall(r"""(?i)(?:from|join|pivot)\s+("[^"]+"|[\w.]+)""", code):
        found.names.add(_qualified([name.strip('"')] if name[0] == '"' else name.split(".")))


@cache
def plain_references(sql: str) -> References:
    """The same in a tenth of the time, for SQL that names no CTE like a relation that it reads. Ours does not."""
    _search(sql, found := References())
    found.names |= {f"main.{name}" for name in re.findall(r"\('(\w+)'\)", sql)}  # as given to a table macro
    found.names -= {f"main.{name}" for name in re.findall(r"(\w+) as (?:not )?(?:materialized )?\(", sql)}
    return found


def _walk(node: Any, ctes: frozenset[str], is_argument: bool, found: References) -> None:
    """`ctes` are the names that a `with` has defined by this point. `is_argument` holds within a table function."""
    kind = node.get("type")
    if kind == "BASE_TABLE":
        path = node["qualified_name"]["path"]
        if len(path) > 1 or path[0].lower() not in ctes:
            found.names.add(_qualified(path))
            found.texts.add(".".join(path))
    elif kind == "FUNCTION":
        found.names.add(name := f"{_qualified(node['qualified_name']['path'])}()")
        if name in ("main.query()", "main.query_table()") and "arguments" in node:
            is_named = node["arguments"][0]["expression"]["type"] == "VALUE_CONSTANT" and "table" in name
            found.is_partial |= not is_named
    elif kind == "VALUE_CONSTANT":
        if is_argument and (text := node["literal"].get("text", "")).lower() not in ctes:
            found.texts.add(text)
            _search(f"from {text}", found)  # as in query_table('calls') or query('from calls')
        return
    elif kind == "RECURSIVE_CTE_NODE":
        ctes |= {node["cte_name"].lower()}
    for cte in node.get("cte_map", {}).get("map", ()):
        _walk(cte["value"], ctes, False, found)
        ctes |= {cte["key"].lower()}
    is_argument = is_argument or kind == "TABLE_FUNCTION"
    for key, value in node.items():
        if type(value) is dict:
            if key != "cte_map":
                _walk(value, ctes, is_argument, found)
        elif type(value) is list:
            _walk(dict(enumerate(value)), ctes, is_argument, found)
