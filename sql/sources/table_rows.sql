-- The usable rows of every source that holds neither variants nor scores. One row per line.
select
    table_files.file_id,
    table_files.source,
    table_files.format,
    table_files.kind,
    table_files.dataset,
    table_files.cancer_type,
    table_lines.line,
    table_lines.fields,
    table_lines.variant_id,
    table_lines.gene,
    table_lines.protein_changes,
    table_lines.source_protein_change
from raw.table_lines
inner join raw.table_files on table_lines.file_id = table_files.file_id
where table_lines.skip_reason is null and table_lines.fault is null
