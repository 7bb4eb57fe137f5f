"""Every feature, which of them this project can compute, and the named sets."""

from dataclasses import dataclass, replace

from duckdb import DuckDBPyConnection

from somaticsql.database.connection import column, insert
from somaticsql.errors import InputError, suggestion
from somaticsql.features import amino_acids, annotation, context, dinucleotides, gc, kernel, shape, tracks
from somaticsql.features.sites import REACH, Feature, looked_up
from somaticsql.project.settings import Project
from somaticsql.updating.work import Work

# Hydropathy, volume, charge, polarity and helix propensity.
DEFAULT_SCALES = ["kytj820101", "grar740103", "klep840101", "grar740102", "chop780201"]
DEFAULT_GROUPS = {"context", "background", "gc", "tracks", "columns", "models"}
REMEDIES = {
    "dna_shape": "set `dna_shape` under [resources], or run `somaticsql fetch dna_shape`",
    "dinucleotides": "set `dinucleotides` under [resources], or run `somaticsql fetch dinucleotides`",
    "tracks": "name bigWig files in `tracks` under [resources]",
    "vep": "load a MAF that has VEP's columns, as GDC's do",
    "protein_change": "load annotated variants, or set `genome` and `gene_model` under [resources]",
    "genome": "set `genome` under [resources]; the sources' context column does not reach that far",
}


@dataclass(frozen=True)
class Catalog:
    features: list[Feature]
    lacking: dict[str, str]  # for each feature that cannot be computed, what would bring it

    def named(self, wanted: str | list[str]) -> list[Feature]:
        """The features of sets, groups or single names, whether or not they can be computed."""
        sets = {
            "paper": [feature for feature in self.features if feature.is_selected],
            "default": [feature for feature in self.features if _is_default(feature)],
            "all": self.features,
            "columns": [],
            "models": [],
        }
        for feature in self.features:
            sets.setdefault(feature.group, []).append(feature)
        single = {feature.name: [feature] for feature in self.features}
        chosen: dict[str, Feature] = {}
        for name in wanted.split(",") if isinstance(wanted, str) else wanted:
            found = (single | sets).get(name.strip())
            if found is None:
                raise InputError(f"There is no feature set or group '{name}'. {suggestion(name, sets)}")
            chosen |= {feature.name: feature for feature in found}
        return list(chosen.values())

    def select(self, wanted: str | list[str]) -> list[Feature]:
        """Those of the named features that can be computed."""
        features = [feature for feature in self.named(wanted) if feature.name not in self.lacking]
        if not features:
            raise InputError(" ".join([f"No feature of '{wanted}' can be computed.", *self.left_out(wanted)]))
        return features

    def left_out(self, wanted: str | list[str]) -> list[str]:
        """A sentence for each remedy: what it would bring."""
        by_remedy: dict[str, dict[str, int]] = {}
        for feature in self.named(wanted):
            if remedy := self.lacking.get(feature.name):
                groups = by_remedy.setdefault(remedy, {})
                groups[feature.group] = groups.get(feature.group, 0) + 1
        return [
            f"Left out {', '.join(f'{n} of {group}' for group, n in groups.items())}: {remedy}."
            for remedy, groups in by_remedy.items()
        ]


def _is_default(feature: Feature) -> bool:
    is_basic = feature.name == "blosum62" or any(scale in feature.name for scale in DEFAULT_SCALES)
    is_given = feature.expression is not None and feature.is_selected and feature.group != "consequences"
    is_absent_track = feature.needs == "tracks"
    return is_basic or is_given or (feature.group in DEFAULT_GROUPS and not is_absent_track)


def read_catalog(db: DuckDBPyConnection, project: Project) -> Catalog:
    resources = project.settings.resources
    features = [
        *context.features(),
        *tracks.features(db, {name: project.existing(path, "tracks") for name, path in resources.tracks.items()}),
        *annotation.consequence_features(db),
        *dinucleotides.features(project.resource("dinucleotides")),
        *shape.features(project.resource("dna_shape")),
        *gc.features(),
        *kernel.features(),
        *amino_acids.features(),
        *annotation.vep_features(db),
        *annotation.background_features(),
    ]
    # A CanDrivR-CS matrix brings its own values for the paper's features.
    given = set(annotation.matrix_columns(db))
    features = [_from_column(feature) if feature.paper_name in given else feature for feature in features]
    features += annotation.column_features(db, project.settings.features, {f.paper_name or "" for f in features})
    features += annotation.model_features(db, project.settings.features)

    reach, has_changes = column(db, "select (context_reach, has_protein_changes) from internal.sequence_coverage")[0]
    given_resources = {name for name in REMEDIES if getattr(resources, name, None) and name != "tracks"}
    met = {None, *given_resources, *(["protein_change"] if has_changes else [])}
    lacking = {}
    for feature in features:
        if feature.needs not in met:
            lacking[feature.name] = REMEDIES[str(feature.needs)]
        elif feature.reach > min(reach, REACH) and not resources.genome:
            lacking[feature.name] = REMEDIES["genome"]
    return Catalog(features, lacking)


def _from_column(feature: Feature) -> Feature:
    expression = annotation.column_expression(str(feature.paper_name))
    given = looked_up(feature.name, feature.group, feature.description, expression)
    return replace(given, paper_name=feature.paper_name, is_selected=feature.is_selected)


def write_catalog(db: DuckDBPyConnection, work: Work) -> None:
    catalog = read_catalog(db, work.project)
    rows = [
        {
            "name": feature.name,
            "feature_group": feature.group,
            "paper_name": feature.paper_name,
            "description": feature.description,
            "is_in_paper": feature.is_selected,
            "is_in_default": _is_default(feature),
            "cure": catalog.lacking.get(feature.name),
        }
        for feature in catalog.features
    ]
    insert(db, "feature_catalog", rows)
