"""Put every variant on one build: choose it, and load the chain and genome that serve it."""

from duckdb import DuckDBPyConnection

from somaticsql.database.connection import column, insert
from somaticsql.errors import InputError, listing
from somaticsql.folders import read_sql
from somaticsql.loading.builds import BUILD_OF_NAME, build_of_lengths, build_of_setting
from somaticsql.loading.genome import Genome
from somaticsql.loading.inputs import Input
from somaticsql.loading.lines import streaming, whole_file
from somaticsql.project.settings import PROJECT_FILE, Project


def choose_build(project: Project, inputs: list[Input]) -> str | None:
    """The warehouse's build. A file that states none takes it only where no file could be on another."""
    chosen = build_of_setting(project.settings.build)
    variants = [found for found in inputs if found.format.kind == "variants"]
    stated = {found.build: found.label for found in variants if found.build}
    unstated = [found for found in variants if not found.build and found.header.sample]
    if unstated and (stated or not chosen or project.settings.resources.chain):
        raise InputError(
            f"{unstated[0].label} does not say which genome build it is on. "
            f'Add build = "GRCh37" or build = "GRCh38" to its source in {PROJECT_FILE}.'
        )
    if not chosen and len(stated) > 1:
        raise InputError(
            f"The sources are on different builds: {listing(f'{file} on {build}' for build, file in stated.items())}. "
            f"Set `build` at the top of {PROJECT_FILE}, and give a `chain` under [resources] to lift the others."
        )
    # With no variants, labels and scores decide. CGI's are last: they can do without their alleles.
    keyed = sorted((found for found in inputs if found.build), key=lambda found: found.format.name == "cgi")
    return chosen or next(iter(stated), None) or (keyed[0].build if keyed else None)


def load_reference(db: DuckDBPyConnection, project: Project, build: str | None) -> list[str]:
    """Load what the variant readers need, and name the stages in sql/readers that this allows."""
    insert(db, "build_names", [{"name": name, "build": known} for name, known in BUILD_OF_NAME.items()])
    if proteins := project.resource("proteins"):
        with streaming(db, whole_file(proteins)):
            db.execute(f"insert into raw_proteins by name {read_sql('readers/proteins')}")
        if not column(db, "select count(gene) from raw_proteins")[0]:
            raise InputError(f"{proteins} is not a FASTA file of proteins. Correct `proteins` under [resources].")
    stages = []
    if chain := project.resource("chain"):
        with streaming(db, whole_file(chain)):
            db.execute(f"insert into chain_blocks by name {read_sql('readers/chain')}")
        _name_chain_builds(db, str(project.settings.resources.chain), build)
        stages.append("liftover")
    if genome := open_genome(db, project):
        offer_to_sql(db, genome)
        stages.append("left_align")
    if gene_model := project.resource("gene_model"):
        if not genome:
            raise InputError("`gene_model` needs `genome` too, for the codons. Set both under [resources].")
        with streaming(db, whole_file(gene_model)):
            db.execute(f"insert into coding_bins by name {read_sql('readers/gene_model')}")
        if not column(db, "select count(*) from coding_bins")[0]:
            raise InputError(f"{gene_model} has no CDS on the genome's contigs. `gene_model` must be GTF or GFF3.")
    return stages


def _name_chain_builds(db: DuckDBPyConnection, label: str, build: str | None) -> None:
    sizes = {side: set(column(db, f"select distinct {side}_size from chain_blocks")) for side in ("from", "to")}
    if not sizes["from"]:
        raise InputError(f"{label} is not a chain file: it has no aligned block. Correct `chain`.")
    start, end = build_of_lengths(sizes["from"]), build_of_lengths(sizes["to"])
    if build and end and end != build:
        raise InputError(
            f"{label} converts {start} to {end}, but the warehouse is on {build}. "
            f'Set build = "{end}" at the top of {PROJECT_FILE}, or give a chain to {build}.'
        )
    db.execute("update chain_blocks set from_build = ?", [start])


def open_genome(db: DuckDBPyConnection, project: Project) -> Genome | None:
    """The project's genome, with its contigs under the warehouse's names."""
    path = project.resource("genome")
    if path is None:
        return None
    genome, build = Genome(path), column(db, "select build from project")[0]
    found = build_of_lengths({contig.length for contig in genome.contigs.values()})
    if build and found and found != build:
        raise InputError(f"{path} is {found}, but the warehouse is on {build}. Give the genome of {build}.")
    names = column(db, "select chromosome(unnest($names))", names=list(genome.contigs))
    genome.contigs = dict(zip(names, genome.contigs.values(), strict=True))
    return genome


def offer_to_sql(db: DuckDBPyConnection, genome: Genome) -> None:
    """Define genome_bases(chrom, start, length) for this connection. No view may use it."""
    db.create_function("genome_bases", genome.sequences, ["varchar", "bigint", "bigint"], "varchar", type="arrow")
