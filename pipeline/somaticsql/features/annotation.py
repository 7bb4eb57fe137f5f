"""Features that SQL looks up: consequence terms, background rates, the sources' columns, the user's models."""

import re

import duckdb
from duckdb import DuckDBPyConnection

from somaticsql.database.connection import column, identifier, literal
from somaticsql.errors import InputError, suggestion
from somaticsql.features import paper_selection
from somaticsql.features.sites import Feature, looked_up
from somaticsql.project.settings import Features

# Columns of VEP that describe the variant, and not who carries it.
VEP_COLUMNS = {
    "sift": ("SIFT", "SIFT's score; lower is more damaging."),
    "polyphen": ("PolyPhen", "PolyPhen's score; higher is more damaging."),
    "gnomad_af": ("gnomAD_AF", "The allele's frequency in gnomAD."),
    "transcript_strand": ("TRANSCRIPT_STRAND", "1 if the mutated C or T is on the coding strand, else -1."),
}
BACKGROUND = {
    "cohort_size": "The log of the number of donors in the cohort.",
    "cohort_share": "The log of the cohort's share of its dataset's silent calls.",
    "trinucleotide_rate": "The log rate of the variant's trinucleotide class among the cohort's non-missense SNVs.",
    "pentamer_rate": "The log rate of the variant's pentamer class among the cohort's non-missense SNVs.",
    "gene_rate": "The log of the gene's silent calls over those expected of its length, in all cancer types.",
    "cohort_gene_rate": "The log of the gene's silent calls in the cohort over those expected from all types.",
    "site_rate": "The sum of pentamer_rate, gene_rate and cohort_gene_rate.",
    "region_rate": "As gene_rate, for the variant's megabase.",
    "cohort_region_rate": "As cohort_gene_rate, for the variant's megabase.",
    "truncating_ratio": "The gene's truncating calls over its silent ones, in all cancer types.",
    "cohort_truncating_ratio": "The gene's truncating calls over its silent ones, in the cohort.",
    "cohort_truncating": "The number of the gene's truncating calls in the cohort.",
    "inframe_density": "The gene's in-frame indels per residue, in all cancer types.",
    "splice_density": "The gene's splice-site calls per residue, in all cancer types.",
}
# In the matrices of CanDrivR-CS these are the key, the label, or the fold.
NOT_FEATURES = {"chrom", "pos", "ref_allele", "alt_allele", "driver_stat", "count", "grouping"}


def consequence_features(db: DuckDBPyConnection) -> list[Feature]:
    return [
        looked_up(
            f"is_{term.lower()}",
            "consequences",
            f"1 if any transcript gives the variant the term {term}.",
            f"list_contains(terms, {literal(term)}::so_term)",
            paper_name=term,
            is_selected=term in paper_selection.CONSEQUENCES,
        )
        for term in column(db, "select unnest(enum_range(null::so_term))")
    ]


def background_features() -> list[Feature]:
    return [looked_up(name, "background", text, f"background.{name}") for name, text in BACKGROUND.items()]


def source_columns(db: DuckDBPyConnection, format_name: str = "%") -> list[str]:
    sql = "select name from internal.source_columns where format like $format order by position, name"
    return list(dict.fromkeys(column(db, sql, format=format_name)))


def column_expression(name: str) -> str:
    return f"internal.feature_number(cells[list_position(columns, {literal(name.lower())})])"


def vep_features(db: DuckDBPyConnection) -> list[Feature]:
    sign = {"transcript_strand": " * if(is_flipped, -1, 1)"}
    present = {name.lower() for name in source_columns(db)}
    return [
        looked_up(
            name,
            "vep",
            text,
            column_expression(at) + sign.get(name, ""),
            needs=None if at.lower() in present else "vep",
        )
        for name, (at, text) in VEP_COLUMNS.items()
    ]


def matrix_columns(db: DuckDBPyConnection) -> list[str]:
    return [name for name in source_columns(db, "candrivr_matrix") if name not in NOT_FEATURES]


def column_features(db: DuckDBPyConnection, settings: Features, taken: set[str]) -> list[Feature]:
    """The columns that the project file names, and those of a CanDrivR-CS matrix that stand for no feature."""
    known = source_columns(db)
    for name in settings.columns:
        if name.lower() not in map(str.lower, known):
            raise InputError(f"No source has the column '{name}' ([features] columns). {suggestion(name, known)}")
    names = dict.fromkeys([*settings.columns, *(name for name in matrix_columns(db) if name not in taken)])
    return [
        looked_up(f"column_{_plain(name)}", "columns", f"The source's column {name}.", column_expression(name))
        for name in names
    ]


def model_features(db: DuckDBPyConnection, settings: Features) -> list[Feature]:
    found = []
    for model in settings.models:
        try:
            relation = db.sql(f"select * from warehouse.main.{identifier(model)}")
        except duckdb.CatalogException:
            raise InputError(f"[features] models names '{model}', but there is no sql/{model}.sql.") from None
        if "variant_id" not in relation.columns:
            raise InputError(f"The model {model} has no column variant_id, which [features] models needs.")
        found += [
            looked_up(
                _plain(f"{model}_{name}"),
                "models",
                f"The column {name} of the SQL model {model}.",
                f"(select internal.feature_number({identifier(name)}::varchar) "
                f"from warehouse.main.{identifier(model)} as own where own.variant_id = inputs.variant_id)",
            )
            for name in relation.columns
            if name != "variant_id"
        ]
    return found


def _plain(name: str) -> str:
    """XGBoost refuses some characters in a feature's name."""
    return re.sub(r"[\s\[\]<>,]+", "_", name)
