-- Malformed lines. One row per file and line. They stop the build unless the source's `allow_rejected` covers them.
with faults as (
    select file_id, line, fault, text from raw_records
    where fault is not null
    union all
    select file_id, line, fault, text from raw_rows
    where fault is not null
)

select
    raw_files.source,
    raw_files.file,
    faults.line,
    min(faults.fault) as reason,
    min(faults.text) as text
from faults
inner join raw_files on faults.file_id = raw_files.file_id
group by raw_files.source, raw_files.file, faults.line
