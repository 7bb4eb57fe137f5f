"""Bring a warehouse of format 1 to the present format, from its own tables alone: its sources may be gone."""

from dataclasses import replace
from pathlib import Path

from duckdb import DuckDBPyConnection

from somaticsql.database import tables
from somaticsql.database.connection import (
    FORMAT_VERSION,
    WAREHOUSE_FILE,
    column,
    format_of,
    identifier,
    literal,
    open_database,
)
from somaticsql.database.graph import Graph, Step
from somaticsql.database.models import Model
from somaticsql.database.runner import Runner
from somaticsql.database.tables import Built
from somaticsql.database.writing import rewriting
from somaticsql.progress import log
from somaticsql.project.files import locked
from somaticsql.project.fingerprint import Fingerprint
from somaticsql.project.settings import Project
from somaticsql.updating.work import project_graph

FILES = """select *, n_screened as n_not_stored from old.raw_files inner join old.raw_line_counts using (file_id)"""
LINES = "select * from old.raw_rows semi join raw.{}_files using (file_id)"
MODELS = """
    select saved.*, (
        select list((feature, importance) order by feature) from old.feature_importance as own
        where (own.model, own.dataset, own.cohort, own.benchmark)
            is not distinct from (saved.model, saved.dataset, saved.cohort, saved.benchmark)
    ) as importances
    from old.saved_models as saved
"""
TRANSCRIPTS = """
    select row_number() over (order by chrom, transcript) as number, chrom, transcript, min(gene) as gene,
        min(own.first_pos) as first_pos, max(own.last_pos) as last_pos, bool_or(is_reverse) as is_reverse,
        bool_or(own.is_canonical) as is_canonical,
        repeat('N', min(cds_offset)) || string_agg(bases[3:-3], '' order by cds_offset) as coding_sequence,
        starts_with(coding_sequence, 'ATG') as has_start,
        row_number() over (partition by chrom, min(gene) order by bool_or(own.is_canonical) desc,
            sum(strlen(bases) - 4) desc, transcript) = 1 as is_main,
        list((own.first_pos, own.last_pos, cds_offset, not is_first, not is_last, repeat('N', 10), repeat('N', 10))
            order by cds_offset) as exons
    from (select chrom, bin, unnest(exons, recursive := true) from old.coding_bins) as own
    where own.first_pos // 1024 = bin
    group by chrom, transcript
"""
# Where each table's rows come from, if not from the old table of its name. Columns are matched by name.
SOURCES = {
    "raw.table_files": f"{FILES} where kind not in ('variants', 'scores')",
    "raw.score_files": f"{FILES} where kind = 'scores'",
    "raw.variant_files": f"""
        select * replace (struct_update(subfields::{{subfields}}, layout := 'list', codons := 0, biotype := 0)
            as subfields),
            if(format != 'vcf' and file_id in (select file_id from old.raw_records where sample != ''),
                'a column whose name was not stored', null) as sample_column
        from ({FILES})
        where kind = 'variants'
    """,
    "raw.table_lines": LINES.format("table"),
    "raw.score_lines": LINES.format("score"),
    "raw.records": """
        select * exclude (allele_keys), is_lead as is_first_carrier, is_deferred as is_unread,
            protein_change as source_protein_change,
            list_select(allele_keys, [1, 4, 5]) || case
                when allele_keys[5] = 'several' then list_select(allele_keys, [3, 2])
                else allele_keys[2:if(allele_keys[2] = alt and allele_keys[3] = alt, 2, 3)]
            end as allele_keys
        from old.raw_records
    """,
    "raw.proteins": "from old.raw_proteins",
    "raw.coding_transcripts": TRANSCRIPTS,
    "raw.warehouse_build": "from old.project",
    "raw.training_settings": "from old.project",
    "raw.label_settings": "from old.project",
    "raw.benchmark_definitions": "select *, is_from_cohorts as is_from_counts from old.benchmark_definitions",
    "internal.recurrence_models": f"{MODELS} where benchmark is null",
    "internal.driver_models": f"{MODELS} where benchmark is not null",
}
# These keep their rows until the next build. The user's models may read files that are gone. And who each sample is,
# which way each score points, and the benchmarks must stay as they were for the saved models and results.
KEPT = {"user_cohorts", "user_benchmarks", "file_samples", "samples", "predictors", "benchmark_claims"}
MACROS_IN_USE = """
    select function_name from duckdb_functions() as macros
    semi join duckdb_dependencies() as uses on macros.function_oid = uses.objid
    where database_name = 'warehouse' and not internal
"""
# Macros of format 1 that have no successor of the same name.
RETIRED_MACROS = {
    "balanced_probability",
    "allele_fraction",
    "pentamer_change",
    "snv_number",
    "scrambled",
    "allele_reads",
    "record_effects",
    "sample_values",
}


def migrate(project: Project) -> None:
    path = project.folder / WAREHOUSE_FILE
    with locked(project.folder, waits=True):
        with open_database(path) as db:
            if format_of(db) == FORMAT_VERSION:  # another command was first
                return
        log.warning(f"Bringing {path} to format {FORMAT_VERSION}, once. Older releases cannot open it afterwards.")
        with rewriting(project) as db:
            db.execute(f"attach {literal(str(path))} as old (read_only)")
            _from_format_1(db, project)
            db.execute("detach old")


def _from_format_1(db: DuckDBPyConnection, project: Project) -> None:
    _keep_tables_with_added_columns(db)
    graph = project_graph(db, project, [])
    theirs = _users_objects(db, graph)
    made = db.execute("select kind, 'main.' || lower(name) from built_objects where name != 'runs'").fetchall()
    # A macro that is part of a user's table or index stays, and is theirs from now on.
    in_use = {("macro", f"main.{name}") for name in column(db, MACROS_IN_USE)}
    tables.drop(db, set(made) - theirs - in_use)
    db.execute("checkpoint warehouse")
    for name, kind in tables.relations(db).items():
        if name in graph.makers and name not in tables.written_tables(tables.LASTING):
            plain = name.partition(".")[2]
            db.execute(f"alter {kind} {name} rename to {plain}_of_format_1")
            log.warning(f"{plain} is now a name of somaticsql. Your {kind} is kept as {plain}_of_format_1.")
            theirs.discard((kind, name))
    tables.start_anew(db)

    nodes = [
        _with_old_rows(node) if isinstance(node, Model) and node.path.stem in KEPT else node
        for node in graph.nodes
        if node.kind != "check"
    ]
    graph = Graph(db, nodes)

    def copy_tables(own: DuckDBPyConnection, step: Step) -> None:
        for name in step.writes:
            _copy(own, name)

    runner = Runner(db, graph, project.folder, Fingerprint({}, {}), copy_tables)
    runner.run(graph.in_order(), ["build"])
    results = {name for node in nodes if node.stage != "build" for name in node.names}
    for name in [*(results - {"main.runs"}), "internal.build_inputs"]:
        _copy(db, name)
    done = column(db, "select step from old.step_inputs where is_done")
    for own in runner.built.values():
        own.is_done |= own.stage in done
        own.content = None
    for kind, name in theirs:
        name += "()" * (kind == "macro")
        runner.built[name] = Built(name, kind, "your own")
    runner.finish()


def _with_old_rows(model: Model) -> Model:
    header = "".join(f"-- {line}\n" for line in model.header)
    return replace(model, sql=f"{header}from ({model.sql}) where false union all by name from old.{model.path.stem}")


def _copy(db: DuckDBPyConnection, table: str) -> None:
    """What format 1 did not store stays empty until the next build, which reads every source again."""
    name = table.partition(".")[2]
    if table in SOURCES or name in column(db, "select name from old.built_objects where kind = 'table'"):
        types = dict(db.execute(f"select column_name, column_type from (describe {table})").fetchall())
        source = SOURCES.get(table, f"from old.{name}").format(**types)
        shared = ", ".join(identifier(own) for own in db.sql(source).columns if own in types)
        db.execute(f"insert into {table} ({shared}) select {shared} from ({source})")


def _users_objects(db: DuckDBPyConnection, graph: Graph) -> set[tuple[str, str]]:
    """The tables and macros that the project's own SQL files made."""
    stems = {Path(part).stem.lower() for part in column(db, "select part from build_inputs where part like 'model %'")}
    ours = RETIRED_MACROS | {name.partition(".")[2].removesuffix("()") for name in graph.makers if name.endswith("()")}
    return {
        (kind, f"main.{name}")
        for kind, name in db.execute("select kind, lower(name) from built_objects").fetchall()
        if (kind == "table" and name in stems) or (kind == "macro" and name not in ours)
    }


def _keep_tables_with_added_columns(db: DuckDBPyConnection) -> None:
    """In format 1, every column of ours had a comment."""
    for table in column(
        db,
        """select distinct table_name from duckdb_columns()
        where database_name = 'warehouse' and schema_name = 'main' and comment is null and table_name != 'runs'
            and table_name in (select name from built_objects where kind = 'table')
            and table_name not in (select parse_filename(part, true) from build_inputs where part like 'model %')""",
    ):
        db.execute(f"create table {table}_of_format_1 as from {table}")
        log.warning(f"The table {table} has a column of your own. It is kept whole as {table}_of_format_1.")
