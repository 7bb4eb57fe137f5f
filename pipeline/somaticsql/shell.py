"""An interactive SQL shell, with history and completion."""

import sys
import textwrap
from itertools import groupby

import duckdb
from duckdb import DuckDBPyConnection
from platformdirs import user_state_path
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.filters import Condition
from prompt_toolkit.history import FileHistory

from somaticsql.commands.query import COPY_OPTIONS, write_result
from somaticsql.database.connection import column, rows
from somaticsql.database.queries import query_text
from somaticsql.errors import InputError, suggestion

HELP = """\
End SQL with ; to run it. Tab completes names, Ctrl-R searches the history, Ctrl-C stops a query.
  .tables [WORD]   list relations, by subject           .describe NAME   a relation's meaning and columns
  .format FORMAT   table, csv, tsv or json              .quit            or Ctrl-D"""


class Shell:
    def __init__(self, db: DuckDBPyConnection) -> None:
        self.db = db
        self.format = "table"
        self.relations = {row["name"]: row for row in rows(db, query_text(db, "described_relations"))}

    def words(self) -> list[str]:
        columns = [entry["name"] for row in self.relations.values() for entry in row["columns"]]
        keywords = column(self.db, "select keyword_name from duckdb_keywords() where keyword_category = 'reserved'")
        return list(dict.fromkeys([*self.relations, *sorted(columns), *keywords]))

    def handle(self, text: str) -> None:
        command, _, word = text.rstrip("; ").partition(" ")
        word = word.strip()
        if command == ".tables":
            found = [
                row for row in self.relations.values() if word.lower() in f"{row['name']} {row['comment']}".lower()
            ]
            for subject, own in groupby(found, lambda row: row["subject"]):
                print((subject or "made by hand").capitalize())
                for row in own:
                    meaning = textwrap.shorten(row["comment"].split(". ")[0], 90, placeholder="...")
                    print(f"  {row['name']:26} {meaning}")
        elif command == ".describe":
            if word not in self.relations:
                raise InputError(f"There is no relation '{word}'. {suggestion(word, self.relations)}")
            print(textwrap.fill(self.relations[word]["comment"], 110))
            for entry in self.relations[word]["columns"]:
                print(f"  {entry['name']:24} {entry['type'].lower()[:10]:10} {entry['comment'] or ''}")
        elif command == ".format" and word in {"table", *COPY_OPTIONS} - {"parquet"}:
            self.format = word
        elif command.startswith("."):
            print(HELP)
        elif command:
            write_result(self.db, text, {}, self.format, sys.stdout.buffer)
            sys.stdout.flush()


def shell(db: DuckDBPyConnection) -> None:
    state = Shell(db)
    history = user_state_path("somaticsql", ensure_exists=True) / "history"
    history.touch(0o600)  # queries can name donors
    session: PromptSession[str] = PromptSession(
        "sql> ",
        history=FileHistory(history),
        completer=WordCompleter(state.words(), ignore_case=True),
        complete_while_typing=False,
        prompt_continuation="...> ",
    )
    session.multiline = Condition(lambda: not _is_complete(session.default_buffer.text.strip()))
    print(HELP)
    while True:
        try:
            if (text := session.prompt().strip()) in (".quit", ".exit"):
                return
            state.handle(text)
        except EOFError:
            return
        except (KeyboardInterrupt, duckdb.InterruptException):
            continue
        except InputError as error:
            print(error, file=sys.stderr)


def _is_complete(text: str) -> bool:
    return not text or text.startswith(".") or text.endswith(";")
