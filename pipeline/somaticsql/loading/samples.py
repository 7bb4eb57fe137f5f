"""Name the samples of all variant files together, since what one file says can explain another."""

from collections import defaultdict
from dataclasses import dataclass, replace

from duckdb import DuckDBPyConnection

from somaticsql.errors import InputError
from somaticsql.folders import read_stage
from somaticsql.loading import roles, vcf
from somaticsql.loading.column_names import NORMAL, TUMOUR, is_generic
from somaticsql.loading.inputs import Input
from somaticsql.loading.names import sample_names, shortened, subject
from somaticsql.loading.roles import Known, OnlyNormals, Tumour
from somaticsql.loading.words import Vocabulary


@dataclass(frozen=True)
class Samples:
    default_name: str  # for a sample that the file leaves unnamed
    tumours: list[Tumour]  # of a VCF


def name_samples(
    db: DuckDBPyConnection, inputs: list[Input], words: Vocabulary
) -> dict[tuple[str, str], Samples | InputError]:
    """Each file's samples, or why they cannot be told; by the file's dataset and label."""
    datasets = defaultdict(list)
    for found in inputs:
        datasets[found.source.dataset].append(found)
    return {
        (dataset, label): samples
        for dataset, own in datasets.items()
        for label, samples in _name_in_dataset(db, own, words).items()
    }


def _name_in_dataset(db: DuckDBPyConnection, inputs: list[Input], words: Vocabulary) -> dict[str, Samples | InputError]:
    in_vcfs = {
        name for found in inputs for name in [*roles.sample_columns(found), *vcf.real_names(found.meta).values()]
    }
    in_paths = {name for found in inputs for long in [subject(found.path)] for name in (long, shortened(long))}
    listed = db.execute(read_stage("known_samples"), {"names": [*in_vcfs, *in_paths]}).fetchall()
    known = {name: Known(role, donor) for name, role, donor, _ in listed}
    # A pipeline also calls each normal alone, and only the paired file's header says what it is.
    normals, tumours = ({name for one in inputs for name in roles.declared(one, role)} for role in (NORMAL, TUMOUR))
    known |= {name: Known(NORMAL) for name in normals - tumours if not known.get(name, Known()).role}
    names = sample_names([found.path for found in inputs], in_vcfs | {row[0] for row in listed if row[3]})
    named: dict[str, Samples | InputError] = {}
    for found in inputs:
        try:
            own = roles.find_tumours(found, known, words, names[found.path]) if found.caller else []
            if found.source.columns.get("sample") == "" and len(own) == 1:
                own = [replace(own[0], name="")]
            named[found.label] = Samples(names[found.path], own)
        except InputError as error:
            named[found.label] = error
    return _without_shared_generic_names(named, words)


def _without_shared_generic_names(
    named: dict[str, Samples | InputError], words: Vocabulary
) -> dict[str, Samples | InputError]:
    """Names such as T1 or RELAPSE, in the files of different donors, are placeholders."""
    of_one_donor = {
        label: one
        for label, one in named.items()
        if isinstance(one, Samples) and (len(one.tumours) == 1 or {t.donor for t in one.tumours} == {one.default_name})
    }
    owners = defaultdict(set)
    for samples in of_one_donor.values():
        for tumour in samples.tumours:
            owners[tumour.name].add(samples.default_name)
    shared = {name for name, own in owners.items() if len(own) > 1 and is_generic(name, words)}

    def renamed(samples: Samples, tumour: Tumour) -> Tumour:
        name = f"{samples.default_name}_{tumour.name}" if len(samples.tumours) > 1 else ""
        return replace(tumour, name=name) if tumour.name in shared else tumour

    return named | {
        label: replace(samples, tumours=[renamed(samples, tumour) for tumour in samples.tumours])
        for label, samples in of_one_donor.items()
    }


def is_only_normals(found: Input, error: InputError) -> bool:
    """Among a folder's files, a normal's own calls are passed over. A file that a source names is refused."""
    return isinstance(error, OnlyNormals) and (not found.file.is_named or error.is_certain)
