"""Features of amino-acid changes for the driver model."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection
from scipy.ndimage import uniform_filter1d

from somaticsql.database.connection import column
from somaticsql.database.queries import execute, query_text
from somaticsql.drivers.protein_model import ProteinModel
from somaticsql.errors import InputError, suggestion
from somaticsql.features.amino_acids import matrix, scale
from somaticsql.features.sites import RESIDUE_CODES, RESIDUES, Values, letters_of
from somaticsql.progress import progress

SCALES = {
    "hydropathy": "KYTJ820101",
    "volume": "GRAR740103",
    "charge": "KLEP840101",
    "polarity": "GRAR740102",
    "helix": "CHOP780201",
    "sheet": "CHOP780202",
}
SCALES_NEARBY = {"hydropathy": "KYTJ820101", "charge": "KLEP840101", "flexibility": "VINM940101"}
LETTERS_NEARBY = {"cysteine": "C", "disorder": "PSEQ"}
SEQUENCES = "select gene, sequence from internal.gene_proteins where gene in (select unnest($genes::varchar[]))"

Columns = dict[str, Values]


@dataclass(frozen=True)
class ResidueFeatures:
    rows: pl.DataFrame  # the targets, with their place on the protein
    columns: Columns
    from_cohorts: set[str]
    embeddings: Values  # one row per distinct residue, then one of zeros; no columns without a protein model
    embedding_rows: Values

    def matrix(self, names: list[str]) -> Values:
        return np.column_stack([self.columns[name] for name in names]).astype(np.float32)


def residue_features(
    db: DuckDBPyConnection, targets: pl.DataFrame, benchmark: str | None, protein_model: str | None, scores: list[str]
) -> ResidueFeatures:
    """`targets` has a number to order by, variant_id, gene, a missense protein_change, and is_label."""
    sql = query_text(db, "residue_features", targets=targets)
    rows = execute(db, f"{sql} order by number", benchmark=benchmark).pl()
    cohort = {values.name: values.cast(pl.Float32).to_numpy() for values in rows["cohort"].struct.unnest()}
    letters = rows.select(pl.col("protein_change").str.replace(r"\d+", "")).to_series().to_arrow()
    old, new = RESIDUE_CODES[letters_of(letters, 2)].T
    columns = _of_change(old, new) | _annotations(db, rows, scores)

    sequences = dict(execute(db, SEQUENCES, genes=targets["gene"].unique().to_list()).fetchall())
    has_proteins = column(db, "select count(*) > 0 from internal.gene_proteins")[0]
    if protein_model and not has_proteins:
        raise InputError("`protein_model` needs `proteins` under [resources]: `somaticsql fetch proteins`.")
    along = _Along(rows, sequences)
    embeddings = np.zeros((along.n_residues + 1, 0), np.float32)
    if has_proteins:
        columns |= along.by_row(_of_sequence)
    if protein_model and sequences:
        model = ProteinModel(protein_model)
        with progress("Protein language model", sum(map(len, sequences.values()))) as advance:
            found = along.by_residue(lambda sequence: (_of_model(model, sequence), advance(len(sequence)))[0])
        embeddings = np.nan_to_num(found.pop("embedding"))
        expected = found.pop("log_probabilities")[along.residue_of_row]
        columns |= {name: values[along.residue_of_row] for name, values in found.items()} | _of_expected(
            expected, old, new
        )
    return ResidueFeatures(rows.drop("cohort"), columns | cohort, set(cohort), embeddings, along.residue_of_row)


class _Along:
    """Looks up values that run along each protein, at the distinct residues of the rows."""

    def __init__(self, rows: pl.DataFrame, sequences: dict[str, str]) -> None:
        self.sequences = sequences
        residues = rows.filter(pl.col("gene").is_in(list(sequences)))["gene", "place"].unique().sort("gene", "place")
        self.by_gene = residues.partition_by("gene", as_dict=True)
        self.n_residues = len(residues)
        numbered = rows.join(residues.with_row_index(), ["gene", "place"], "left", maintain_order="left")
        self.residue_of_row = numbered["index"].fill_null(self.n_residues).to_numpy()

    def by_residue(self, compute: Callable[[str], Columns]) -> Columns:
        """The last row is for genes that have no protein."""
        parts = []
        for (gene,), residues in self.by_gene.items():
            sequence = self.sequences[str(gene)]
            places = np.clip(residues["place"].to_numpy(), 1, len(sequence)) - 1
            parts.append({name: values[places] for name, values in compute(sequence).items()})
        example = parts[0] if parts else compute(RESIDUES)
        return {
            name: np.concatenate([*(part[name] for part in parts), np.full_like(values[:1], np.nan)], dtype=np.float32)
            for name, values in example.items()
        }

    def by_row(self, compute: Callable[[str], Columns]) -> Columns:
        return {name: values[self.residue_of_row] for name, values in self.by_residue(compute).items()}


def _nearby(values: Values, reach: int) -> Values:
    """The mean over the residues within reach."""
    total = uniform_filter1d(values.astype(np.float32), 2 * reach + 1, axis=0, mode="constant")
    inside = uniform_filter1d(np.ones(len(values), np.float32), 2 * reach + 1, mode="constant")
    return np.asarray((total.T / inside).T)


def _of_change(old: Values, new: Values) -> Columns:
    columns = {"blosum62": matrix("BLOSUM62")[old, new]}
    for name, accession in SCALES.items():
        before, after = scale(accession)[old], scale(accession)[new]
        columns |= {f"{name}_wt": before, f"{name}_mut": after, f"{name}_change": after - before}
    return columns


def _of_sequence(sequence: str) -> Columns:
    codes = RESIDUE_CODES[np.frombuffer(sequence.encode(), np.uint8)]
    columns = {
        f"{name}_within_{reach}": _nearby(np.append(scale(accession)[:-1], 0)[codes], reach)
        for name, accession in SCALES_NEARBY.items()
        for reach in (3, 15)
    }
    for name, letters in LETTERS_NEARBY.items():
        columns[f"{name}_within_15"] = _nearby(np.array([residue in letters for residue in f"{RESIDUES}?"])[codes], 15)
    return columns


def _of_model(model: ProteinModel, sequence: str) -> Columns:
    log_probabilities, embedding = model.read(sequence)
    entropy = -(np.exp(log_probabilities) * log_probabilities).sum(axis=1)
    return {
        "esm_entropy": entropy,
        **{f"esm_entropy_within_{reach}": _nearby(entropy, reach) for reach in (2, 8, 30)},
        "esm_entropy_over_protein": entropy - entropy.mean(),
        "esm_region_over_protein": _nearby(entropy, 8) - entropy.mean(),
        "esm_entropy_over_region": entropy - _nearby(entropy, 8),
        "log_probabilities": log_probabilities,
        "embedding": np.hstack([embedding, _nearby(embedding, 3)]),
    }


def _of_expected(log_probabilities: Values, old: Values, new: Values) -> Columns:
    padded = np.pad(log_probabilities, [(0, 0), (0, 1)], constant_values=np.nan)
    before, after = (padded[np.arange(len(padded)), codes] for codes in (old, new))
    centred = log_probabilities - log_probabilities.mean(axis=1, keepdims=True)
    return {
        "esm_log_ratio": after - before,
        "esm_wt": before,
        "esm_mut": after,
        "esm_mut_over_others": after - log_probabilities.mean(axis=1),
        **{f"esm_prefers_{name}": centred @ scale(SCALES[name])[:-1] for name in ("hydropathy", "volume", "charge")},
    }


def _annotations(db: DuckDBPyConnection, rows: pl.DataFrame, scores: list[str]) -> Columns:
    """The loaded domains, and the loaded scores that the project names."""
    known = column(db, "select distinct predictor from internal.predictors")
    for name in set(scores) - set(known):
        raise InputError(f"[features] scores names '{name}', which is not loaded. {suggestion(name, known)}")
    names = [f"score_{name}" for name in scores]
    if column(db, "select count(*) from domains")[0]:
        names += ["domain_length", "domain_position"]
    if not names:
        return {}
    found = execute(db, query_text(db, "residue_annotations", located=rows.drop("cohort")), scores=scores).pl()
    columns = {name: np.full(len(rows), np.nan) for name in names}
    for name, own in found.partition_by("name", as_dict=True).items():
        columns[str(name[0])][np.searchsorted(rows["number"], own["number"])] = own["value"]
    return columns
