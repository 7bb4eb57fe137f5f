-- The usable rows of every source that is not of variants. One row per line.
select
    raw_files.file_id,
    raw_files.source,
    raw_files.format,
    raw_files.kind,
    raw_files.dataset,
    raw_files.cancer_type,
    raw_rows.line,
    raw_rows.fields,
    raw_rows.variant_id,
    raw_rows.gene,
    raw_rows.protein_changes,
    raw_rows.scores
from raw_rows
inner join raw_files on raw_rows.file_id = raw_files.file_id
where raw_rows.skip_reason is null and raw_rows.fault is null
