"""Find a file's header line, and from it the file's format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from pathlib import Path

from somaticsql.errors import InputError, listing, suggestion
from somaticsql.loading import cells
from somaticsql.loading.formats import FORMATS, POSITION, VARIANT, Format
from somaticsql.loading.text import first_lines
from somaticsql.project.settings import Source

MOST_COLUMNS = 50_000
MOST_TITLE_LINES = 100
N_ROWS_SAMPLED = 20
HUMSAVAR_COLUMNS = "Main gene name,Swiss-Prot AC,FTId,AA change,Variant category,dbSNP,Disease name"
MOST_COMMENT_LINES = 1_000_000
GENE_SYMBOL = re.compile(r"(?!TCGA-)[A-Za-z][\w.@-]{0,24}|\d{1,2}-[A-Za-z]{3}")

CARRIERS = [*VARIANT["sample"], *VARIANT["donor"], *VARIANT["n_donors"]]
ALL_FIELDS = sorted({field for format in FORMATS.values() for field in format.fields})

Mapping = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Layout:
    """What a header line says. Files of one layout are read in one statement."""

    format_name: str
    separator: str
    columns: tuple[str, ...]
    positions: tuple[tuple[str, tuple[int, ...]], ...]  # of each field found, from 1; a column can stand twice

    @property
    def format(self) -> Format:
        return FORMATS[self.format_name]

    @property
    def found(self) -> dict[str, tuple[int, ...]]:
        return dict(self.positions)

    @property
    def missing(self) -> list[str]:
        return [need for need in self.format.required if not self.found.keys() & need.split("|")]


@dataclass(frozen=True)
class Header:
    layout: Layout
    line: int  # 0 where the file has no header line
    preamble: list[str]  # the lines above it
    sample: list[list[str]]  # the first rows

    def values(self, position: int) -> list[str]:
        """What the first rows have in a column."""
        return [row[position - 1] for row in self.sample if 0 < position <= len(row) and row[position - 1]]


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def read_header(path: Path, source: Source) -> Header:
    if source.format is not None and source.format not in FORMATS:
        raise InputError(f"{path}: unknown format '{source.format}'. {suggestion(source.format, FORMATS)}")
    lines = first_lines(path)
    seen, best, number = _best_line(path, lines, source)
    if best is None:
        return _without_header(path, seen)
    _check(path, number, best, source)
    following = [*seen[number:], *islice(lines, N_ROWS_SAMPLED)][:N_ROWS_SAMPLED]
    sample = [cells.split(line, best.separator) for line in following if line.strip("\t,; ") and line[0] != "#"]
    return Header(best, number, seen[: number - 1], sample)


def as_format(header: Header, format_name: str, source: Source) -> Header:
    """The same header, read as another format."""
    keys = [key(name) for name in header.layout.columns]
    positions = _positions(FORMATS[format_name], keys, source.columns)
    return replace(header, layout=replace(header.layout, format_name=format_name, positions=positions))


def _best_line(path: Path, lines: Iterator[str], source: Source) -> tuple[list[str], Layout | None, int]:
    """The lines read, and the layout and number of the one that reads most like a header."""
    mapping = tuple(source.columns.items())
    seen: list[str] = []
    best, best_number, best_merit, n_titles = None, 0, (0, False, 0), 0
    for line in islice(lines, MOST_COMMENT_LINES):
        seen.append(line)
        if line.startswith(("##", '"##')):
            continue
        if max(map(line.count, "\t,;")) >= MOST_COLUMNS and not line.startswith("#sequenced_samples"):
            raise InputError(f"{path}, line {len(seen)}: more than the limit of {MOST_COLUMNS:,} columns.")
        if layout := _layout(line, source.format, mapping):
            # cBioPortal describes its columns in comments above their real names.
            merit = (min(len(layout.positions), len(POSITION)), line[0] != "#", len(layout.columns))
            if merit > best_merit:
                best, best_number, best_merit = layout, len(seen), merit
            if not layout.missing and len(layout.positions) >= len(POSITION) and layout.format.reader != "table":
                break
        n_titles += not line.startswith("#")
        if n_titles > MOST_TITLE_LINES:
            break
    return seen, best, best_number


@lru_cache(maxsize=256)
def _layout(line: str, format_name: str | None, mapping: Mapping) -> Layout | None:
    """Read a line as a header. The layout may lack columns, if it is clear which format was meant."""
    if re.match("gene name +AC +FTId", line):  # humsavar's header has two lines, and spaces between the columns
        separator, columns = cells.SPACES, HUMSAVAR_COLUMNS.split(",")
    else:
        separator = "\t" if "\t" in line else max(",;", key=line.count)
        columns = cells.split(line, separator)
    while columns and not columns[-1]:
        columns.pop()
    keys = [key(name) for name in columns]
    formats = [FORMATS[format_name]] if format_name else FORMATS.values()
    layouts = [
        Layout(format.name, separator, tuple(columns), _positions(format, keys, dict(mapping)))
        for format in formats
        if format_name or (format.is_implied and (not format.marks or set(map(key, format.marks)) & set(keys)))
    ]
    for layout in layouts:
        if layout.format.reader in ("vcf", "icgc_vcf"):
            is_meant = bool(columns) and columns[0].upper() == "#CHROM" and ("info" in keys or "qual" in keys)
        elif layout.format.kind == "variants":  # never take variants that lack a column for a sample sheet
            has_own_words = bool(layout.format.marks or layout.found.keys() & {"chrom", "alt"})
            is_meant = has_own_words and len(layout.missing) <= (3 if layout.format.marks else 2)
        elif layout.format_name in (
            "labels",
            "opencravat",
        ):  # their marks are common words, in tables of calls too
            is_of_calls = "alt" in layout.found and set(keys) & set(map(key, CARRIERS))
            is_meant = not layout.missing and not is_of_calls
        else:
            is_meant = not layout.missing
        if layout.positions and (is_meant or format_name) and layout.format.required:
            return layout if format_name else _sheet_or_clinical(layout)
    return None


def _positions(format: Format, keys: list[str], mapping: dict[str, str]) -> tuple[tuple[str, tuple[int, ...]], ...]:
    found = []
    taken = {key(name) for name in mapping.values()}
    for field, spellings in format.fields.items():
        wanted = [key(mapping[field])] if field in mapping else [k for k in map(key, spellings) if k not in taken]
        if name := next((name for name in wanted if name and name in keys), None):
            found.append((field, tuple(n for n, other in enumerate(keys, 1) if other == name)))
    return tuple(found)


def _sheet_or_clinical(layout: Layout) -> Layout:
    """A table of facts about donors, with no sample, does not say that they were sequenced."""
    names_samples = layout.found.keys() & {"sample", "file"}
    if layout.format_name == "sample_sheet" and not names_samples and len(layout.columns) > len(layout.found):
        return replace(layout, format_name="clinical")
    return layout


def _check(path: Path, number: int, layout: Layout, source: Source) -> None:
    found = f"Found: {listing(layout.columns, 60)}."
    for field, name in source.columns.items():
        if field not in ALL_FIELDS:
            raise InputError(f"{path}: `columns` has no field '{field}'. {suggestion(field, ALL_FIELDS)}")
        if name and key(name) not in map(key, layout.columns):
            raise InputError(f"{path}, line {number}: no column '{name}', which `columns` names. {found}")
    if layout.missing:
        fields = [need.split("|")[0] for need in layout.missing]
        names = [layout.format.fields[field][0] for field in fields]
        raise InputError(
            f"{path}, line {number}: missing column {listing(names)}. {found} "
            f'If it has another name, say so in the source: columns = {{ {fields[0]} = "NAME" }}.'
        )


def _without_header(path: Path, seen: list[str]) -> Header:
    content = [line.strip('\t,;" ') for line in seen if line.strip('\t,;" ') and line[0] != "#"]
    if any(line.startswith("gene_list:") for line in content):
        return Header(Layout("cbioportal_panel", cells.NO_SEPARATOR, ("text",), (("text", (1,)),)), 0, [], [])
    if content and all(GENE_SYMBOL.fullmatch(line) for line in content):
        separator = max("\t,;", key="".join(seen).count)
        return Header(Layout("gene_list", separator, ("gene",), (("gene", (1,)),)), 0, [], [])
    if not content:
        raise InputError(f"{path} is empty, or has only comments. Remove it from the sources, or write it again.")
    raise InputError(
        f"{path}: no header line of a known format. It begins: {content[0][:200]!r}. A table of variants needs "
        'columns for chrom, pos, ref and alt; give unusual names in the source, as in columns = { pos = "Locus" }.'
    )
