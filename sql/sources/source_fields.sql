-- Every cell of every source under its own column name, also those that no model uses.
-- One row per line, and per allele where a line has several. Write `fields['SIFT']`.
--
-- Lines are stored whole and split only here. A name that stands twice gets its position: `AF (12)`.
with named as (
    select
        file_id,
        source,
        file,
        dataset,
        list_transform(
            range(1, len(columns) + 1),
            lambda n: if(list_position(columns, columns[n]) = n, columns[n], concat(columns[n], ' (', n, ')'))
        ) as names
    from (
        select * from raw.variant_files
        union all by name
        select * from raw.table_files
    ) as with_text
),

stored as (
    select file_id, line, variant_id, sample, text from raw.records
    where variant_id is not null and is_first_carrier
    union all
    select file_id, line, variant_id, null as sample, text from raw.table_lines
    where skip_reason is null and fault is null and text is not null
)

select
    named.source,
    named.file,
    stored.line,
    named.dataset,
    stored.variant_id,
    stored.sample,
    map(
        named.names,
        list_transform(
            list_resize(string_split(stored.text, chr(9)), len(named.names)), lambda text: internal.cell(text)
        )
    ) as fields
from stored
inner join named on stored.file_id = named.file_id
