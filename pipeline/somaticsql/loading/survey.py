"""Look at every file of the sources, and decide which are loaded and which are passed over."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path

import msgspec

from somaticsql.errors import InputError, listing
from somaticsql.loading import callers
from somaticsql.loading.choosing_build import choose_build
from somaticsql.loading.gathering import File, gather
from somaticsql.loading.header import Header, Unrecognised, read_header
from somaticsql.loading.inputs import Input
from somaticsql.loading.names import SUFFIXES, shortened, source_name, subject
from somaticsql.loading.recognition import PassedOver, look_like_calls, readings
from somaticsql.loading.studies import keys_and_values, with_studies
from somaticsql.loading.text import NotText, is_binary
from somaticsql.loading.words import Vocabularies, key
from somaticsql.project.files import unpacking_folder
from somaticsql.project.settings import Project, Source
from somaticsql.reference.builds import MOUSE_BUILDS

NAME_OF_CALLS = re.compile(r"(?i)\.(vcf|bcf|maf)(\.|$)|^data_mutations")
UNKNOWN_FORMAT = "its format is not known, and it does not look like calls"
ABOUT_CARRIERS = ["sample", "donor", "case_id", "cancer_type", "panel", "role", "n_donors"]


@dataclass
class Survey:
    words: Vocabularies
    inputs: list[Input] = field(default_factory=list)
    passed_over: list[File] = field(default_factory=list)
    build: str | None = None

    def pass_over(self, reasons: dict[str, str]) -> None:
        """Take inputs out again, by their labels."""
        files = {found.label: found.file for found in self.inputs if found.label in reasons}
        self.passed_over += [file.passed_over(reasons[label]) for label, file in files.items()]
        self.inputs = [found for found in self.inputs if found.label not in reasons]


def survey_project(project: Project, scratch: Path) -> Survey:
    sources = list(project.settings.source)
    if project.resource("gene_names"):
        sources.append(Source(path=str(project.settings.resources.gene_names), name="gene_names", format="hgnc"))
    found = survey(project, sources, scratch)
    found.build = choose_build(project, found.inputs)
    if found.build in MOUSE_BUILDS:
        found.pass_over({one.label: "it is about human genes" for one in found.inputs if one.format.is_human})
    return found


def first_input(project: Project, source: Source, is_alone: bool = False) -> Input:
    """For a look at what a single file is. With `is_alone`, an archive or workbook of several tables is refused."""
    with unpacking_folder() as scratch:
        inputs = survey(project, [source], scratch).inputs
    if is_alone and len(labels := dict.fromkeys(found.label for found in inputs)) > 1:
        raise InputError(f"{source.path} holds several tables ({listing(labels, 5)}). Save one as a file of its own.")
    return inputs[0]


def survey(project: Project, sources: list[Source], scratch: Path, passes_unknown: bool = False) -> Survey:
    """With `passes_unknown`, even a file that a source names is passed over if its format is not known."""
    found = Survey(Vocabularies(project.settings.words))
    known_callers = callers.all_callers(project.settings.caller)
    for file in with_studies(gather(project, list(map(_without_carriers, sources)), scratch)):
        try:
            if file.why_not:
                raise PassedOver(file.why_not)
            for header in _headers(file, found.words, passes_unknown):
                source, caller = file.source, None
                if header.layout.format_name == "vcf":
                    caller = callers.identify(known_callers, source.caller, header.telling_lines, header.first_calls)
                    if caller.calls == "structural":
                        raise PassedOver('it holds structural variants or copy number; if not, set caller = "unknown"')
                accepted = [*source.accept_filters, *callers.passing_filters(known_callers, caller)]
                accepted += ["unfiltered"] * ("." in accepted)
                found.inputs.append(Input(file, header, source_name(file), caller, tuple(map(str.lower, accepted))))
        except PassedOver as reason:
            found.passed_over.append(file.passed_over(str(reason)))
    if not found.inputs:
        reasons = listing((f"{file.label} ({file.why_not})" for file in found.passed_over), 5)
        raise InputError(f"There is nothing to load. Passed over: {reasons}.")
    _check_settings_apply(found)
    found.pass_over(_germline_beside_somatic(found.inputs))
    found.inputs = _with_distinct_names(found.inputs)
    return found


def _without_carriers(source: Source) -> Source:
    unread = dict.fromkeys(ABOUT_CARRIERS, "") if source.ignore_samples else {}
    return msgspec.structs.replace(source, columns=source.columns | unread)


def _absent_columns(source: Source, header: Header) -> list[str]:
    return [name for name in source.columns.values() if name and key(name) not in map(key, header.layout.columns)]


def _no_such_column(file: File, header: Header) -> InputError:
    return InputError(
        f"{file.path}, line {header.line}: no column '{_absent_columns(file.source, header)[0]}', which `columns` "
        f"names. Found: {listing(header.layout.columns, 60)}."
    )


def _headers(file: File, words: Vocabularies, passes_unknown: bool) -> list[Header]:
    """A file of no known format is passed over only where nothing suggests that it holds calls."""
    source = file.source
    may_pass = (passes_unknown or not file.is_named) and not NAME_OF_CALLS.search(file.path.name)
    if may_pass and not SUFFIXES.search(file.path.name) and not file.path.stat().st_size:
        raise PassedOver("it is empty")
    unmapped = replace(file, source=msgspec.structs.replace(source, columns={}))
    try:
        header = read_header(file.path, source)
    except Unrecognised as error:
        if "cancer_study_identifier" in keys_and_values(file.path):
            raise PassedOver("it describes a study") from None
        if not may_pass or look_like_calls(error.rows):
            raise
        if source.columns:
            return _headers(unmapped, words, passes_unknown)
        raise PassedOver(UNKNOWN_FORMAT) from None
    except NotText:
        if may_pass and is_binary(file.path):
            raise PassedOver(UNKNOWN_FORMAT) from None
        raise
    if _absent_columns(source, header):
        # In a study or a workbook, `columns` is about the calls, and not about the tables beside them.
        if file.is_named or header.layout.format.kind == "variants":
            raise _no_such_column(file, header)
        return _headers(unmapped, words, passes_unknown)
    if header.layout.format_name == "cbioportal_case_list" and not _lists_the_sequenced(keys_and_values(file.path)):
        raise PassedOver("it is not the list of sequenced samples")
    return readings(file.path, header, source, words)


def _lists_the_sequenced(case_list: dict[str, str]) -> bool:
    is_named_so = case_list.get("stable_id", "").endswith("_sequenced")
    return is_named_so or case_list.get("case_list_category") == "all_cases_with_mutation_data"


def _check_settings_apply(found: Survey) -> None:
    """A source's `columns` must fit one of its files at least."""
    fitting = {one.source.path for one in found.inputs if not _absent_columns(one.source, one.header)}
    for one in found.inputs:
        if one.source.path not in fitting:
            raise _no_such_column(one.file, one.header)


def _germline_beside_somatic(inputs: list[Input]) -> dict[str, str]:
    """A germline caller's files, and files that are named as germline where others are named as somatic."""

    def company(found: Input) -> set[object]:
        return {found.source.path, (found.source.dataset, shortened(subject(found.path)))}

    claims = [(found, found.caller.calls) for found in inputs if found.caller]
    somatic = {key for found, calls in claims if calls in ("somatic", "flagged") for key in company(found)}
    by_caller = {
        found.label: "it is from a germline caller, beside a somatic caller's files"
        for found, calls in claims
        if calls == "germline" and company(found) & somatic
    }
    named = {found.label: _origin_in_name(found.label) for found in inputs if found.format.kind == "variants"}
    has_somatic = {found.source.dataset for found in inputs if named.get(found.label) == "somatic"}
    return by_caller | {
        found.label: "it is named as germline, beside others named as somatic; to load it, set its `format`"
        for found in inputs
        if named.get(found.label) == "germline" and found.source.dataset in has_somatic and not found.source.format
    }


def _origin_in_name(label: str) -> str | None:
    """What the file's name says, or else its folder's."""
    for name in label.lower().split("/")[:-3:-1]:
        if words := set(re.findall(r"(?<![a-z])(?<!no.)(?<!non.)(?<!vs.)(somatic|germline)(?!.filter|[a-z])", name)):
            return words.pop() if len(words) == 1 else None
    return None


def _with_distinct_names(inputs: list[Input]) -> list[Input]:
    """A name makes a benchmark, a gene list or a panel, so sources share one only where the project file says so."""

    def owner(found: Input) -> str:
        is_own_name = found.format.kind != "variants" and found.name == SUFFIXES.sub("", found.path.name)
        return found.label if is_own_name else found.source.path

    owners = defaultdict(set)
    for found in inputs:
        owners[found.name].add(owner(found))

    longer = {name: _telling_parts(rivals) for name, rivals in owners.items() if len(rivals) > 1}
    return [
        replace(found, name=longer[found.name][owner(found)])
        if found.name in longer and not found.source.name
        else found
        for found in inputs
    ]


def _telling_parts(paths: set[str]) -> dict[str, str]:
    """Each path without the folders that all share, and without its suffix unless that tells them apart."""
    levels = zip(*(path.split("/")[:-1] for path in paths), strict=False)
    shared = "".join(f"{level[0]}/" for level in takewhile(lambda level: len(set(level)) == 1, levels))
    bare = {path: SUFFIXES.sub("", path.removeprefix(shared)) for path in paths}
    return bare if len(set(bare.values())) == len(paths) else {path: path.removeprefix(shared) for path in paths}
