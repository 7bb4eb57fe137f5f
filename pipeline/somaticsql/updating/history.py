"""Each run, and the facts that `changes` compares."""

import time

from duckdb import DuckDBPyConnection

from somaticsql import __version__
from somaticsql.database.connection import joining_as_written
from somaticsql.database.queries import query_text
from somaticsql.updating.work import Work


def record_run(db: DuckDBPyConnection, work: Work) -> None:
    db.execute(
        """insert into runs select coalesce(max(run), 0) + 1, ?, ?, make_timestamp(epoch_us(now())), ?, ? from runs""",
        [work.command, work.stages_run, round(time.monotonic() - work.start, 2), __version__],
    )


def record_facts(db: DuckDBPyConnection, work: Work) -> None:
    facts = query_text(db, "present_facts")
    with joining_as_written(db):
        db.execute(f"insert into internal.run_facts select (select max(run) from runs), * from ({facts})")
    # Single variants are many, and only the last comparison needs them.
    db.execute(
        """delete from internal.run_facts where topic = 'recurrent variant'
        and run not in (select unnest([run, previous_run]) from internal.compared_runs)"""
    )
