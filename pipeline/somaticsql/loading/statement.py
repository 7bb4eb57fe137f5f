"""Compose the statement that reads files of one layout, from the stages in sql/load/stages."""

from somaticsql.database.connection import identifier, literal
from somaticsql.folders import read_stage
from somaticsql.loading.layout import Layout


def reading_statement(layout: Layout, stages: list[str]) -> str:
    """A select over `lines`. Each stage reads the one before it under the name `previous`.

    The macro `settings()` gives a stage the files' row of settings.
    """
    sql = _fields(layout)
    for stage in stages:
        sql = f"with previous as not materialized (\n{sql}\n) select * from (\n{read_stage(stage)}\n)"
    return sql


def _fields(layout: Layout) -> str:
    """Each line with the format's fields by name (null where the file lacks one), and what is amiss with it."""
    found = layout.found
    cells = {field: f"cell(cells[{found[field][0]}])" for field in found}
    # NA is an allele in a VCF, and None a status in a MAF.
    for field in found.keys() & ({"ref", "alt"} if layout.format.is_vcf else {"status"}):
        cells[field] = f"nullif(nullif(cells[{found[field][0]}], ''), '.')"
    starts_with_id = any(found.get(field, (0,))[0] == 1 for field in ("sample", "donor"))
    if "gene" in cells:
        cells["gene"] = f"symbol_of({cells['gene']})"
    named = [f"{cells.get(field, 'null::varchar')} as {identifier(field)}" for field in layout.format.fields]
    needed = [max(found[field][0] for field in need.split("|") if field in found) for need in layout.format.required]
    disagreements = [
        f"when cell(cells[{first}]) is distinct from cell(cells[{copy}]) "
        f"then {literal(f'the two columns named {layout.columns[first - 1]} disagree')}"
        for first, *copies in found.values()
        for copy in copies
    ]
    return f"""
        select
            file_id, line, text, has_coding_term, cells, {", ".join(named)},
            map {{{", ".join(f"{literal(field)}: {cell}" for field, cell in cells.items())}}} as fields,
            non_data(text, {literal(chr(9).join(layout.columns))}, {starts_with_id}) as skip_reason,
            coalesce(
                width_fault(cells, {len(layout.columns)}, {max(needed, default=0)}, is_unfinished),
                case when false then null {" ".join(disagreements)} end
            ) as fault
        from (select *, string_split(text, chr(9)) as cells from lines)
    """
