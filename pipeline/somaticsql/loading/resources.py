"""Store the chain, the gene model and the proteins in the warehouse."""

from contextlib import AbstractContextManager

from duckdb import DuckDBPyConnection

from somaticsql.database.connection import column, insert
from somaticsql.errors import InputError
from somaticsql.folders import read_stage
from somaticsql.loading.lines import streaming, whole_file
from somaticsql.project.settings import PROJECT_FILE, Project
from somaticsql.reference.builds import build_of_lengths
from somaticsql.reference.numbering import usual_numbering
from somaticsql.reference.opening import offered_to_sql, open_genome, warehouse_build

# The table of each, and what its file must be.
STORED = {
    "chain": ("raw.chain_blocks", "a chain file"),
    "proteins": ("raw.proteins", "a FASTA file of proteins"),
    "gene_model": ("raw.coding_transcripts", "a GTF or GFF3 file with coding exons on the genome's contigs"),
}


def ready_for_stages(db: DuckDBPyConnection, project: Project) -> AbstractContextManager[None]:
    """The stages of loading name our internal macros without their schema, and can ask for the genome's bases."""
    db.execute("set search_path = 'warehouse.internal,warehouse.main'")
    return offered_to_sql(db, open_genome(db, project))


def store(db: DuckDBPyConnection, project: Project, changed: set[str]) -> None:
    resources = project.settings.resources
    if resources.gene_model and not resources.genome:
        raise InputError("`gene_model` needs `genome` too, for the codons. Set both under [resources].")
    if not column(db, "select 1 from raw.usual_numbering limit 1"):
        insert(db, "raw.usual_numbering", list(usual_numbering()))
    open_genome(db, project)  # refuses one of another build
    for name, (table, what) in STORED.items():
        if name in changed or (name == "gene_model" and "genome" in changed):
            db.execute(f"delete from {table}")
            if path := project.resource(name):
                with ready_for_stages(db, project), streaming(db, whole_file(path)):
                    db.execute(f"insert into {table} by name {read_stage(name)}")
                if not column(db, f"select count(*) from {table}")[0]:
                    raise InputError(f"{path} is not {what}. Correct `{name}` under [resources].")
    if resources.chain:
        _name_chain_builds(db, resources.chain, warehouse_build(db))


def _name_chain_builds(db: DuckDBPyConnection, label: str, build: str | None) -> None:
    sizes = {side: set(column(db, f"select distinct {side}_size from raw.chain_blocks")) for side in ("from", "to")}
    start, end = build_of_lengths(sizes["from"]), build_of_lengths(sizes["to"])
    if build and end and end != build:
        raise InputError(
            f"{label} converts {start} to {end}, but the warehouse is on {build}. "
            f'Set build = "{end}" at the top of {PROJECT_FILE}, or give a chain to {build}.'
        )
    db.execute("update raw.chain_blocks set from_build = ?", [start])
