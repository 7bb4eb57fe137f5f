"""Open the project's genome, with its contigs under the warehouse's names."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from duckdb import DuckDBPyConnection
from duckdb.func import ARROW
from duckdb.sqltypes import BIGINT, VARCHAR

from somaticsql.database.connection import column
from somaticsql.errors import InputError
from somaticsql.loading.text import is_compressed, opened
from somaticsql.project.files import STATE_FOLDER, replacing, stamp
from somaticsql.project.fingerprint import digest
from somaticsql.project.settings import Project
from somaticsql.reference.builds import build_of_lengths
from somaticsql.reference.genome import Genome


def warehouse_build(db: DuckDBPyConnection) -> str | None:
    return column(db, "select build from raw.warehouse_build")[0]


def contig_names(db: DuckDBPyConnection, lengths: dict[str, int]) -> dict[str, str]:
    """For the contigs of a genome or a track: what the file calls each, by the name that the warehouse has for it."""
    names = column(
        db,
        """select chromosome(internal.contig(name, length))
        from (select unnest($names::varchar[]) as name, unnest($lengths::bigint[]) as length)""",
        names=list(lengths),
        lengths=list(lengths.values()),
    )
    return dict(zip(names, lengths, strict=True))


def plain_genome(project: Project) -> Path:
    """A compressed FASTA file cannot be read at a position, so it is unpacked, once, into the project's own folder."""
    path = project.existing(str(project.settings.resources.genome), "genome")
    if not is_compressed(path):
        return path
    plain = project.folder / STATE_FOLDER / f"genome-{digest(stamp(path))}.fa"
    if not plain.exists():
        for old in plain.parent.glob("genome-*"):
            old.unlink()
        with replacing(plain) as partial, partial.open("wb") as file, opened(path) as (_, content):
            if content.read(1) != b">":
                raise InputError(f"{path} is not a FASTA file. Correct `genome` under [resources].")
            file.write(b">")
            shutil.copyfileobj(content, file)
    return plain


def open_genome(db: DuckDBPyConnection, project: Project) -> Genome | None:
    path = project.resource("genome")
    if path is None:
        return None
    genome, build = Genome(plain_genome(project)), warehouse_build(db)
    lengths = {name: contig.length for name, contig in genome.contigs.items()}
    found = build_of_lengths(set(lengths.values()))
    if build and found and found != build:
        raise InputError(f"{path} is {found}, but the warehouse is on {build}. Give the genome of {build}.")
    genome.written_names = contig_names(db, lengths)
    genome.contigs = {name: genome.contigs[written] for name, written in genome.written_names.items()}
    return genome


@contextmanager
def offered_to_sql(db: DuckDBPyConnection, genome: Genome | None) -> Iterator[None]:
    """Define genome_bases(chrom, start, length) for a while, if there is a genome. No view may use it."""
    if genome:
        db.create_function("genome_bases", genome.sequences, [VARCHAR, BIGINT, BIGINT], VARCHAR, type=ARROW)
    yield
    if genome:
        db.remove_function("genome_bases")
