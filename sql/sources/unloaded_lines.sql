-- Lines that added nothing to the warehouse, and why. One row per file and line.
--
-- A line with several alleles or samples counts as loaded if any of them is.
-- Lines that `keep` screened out unread are only counted, in load_summary.
with unused as (
    select file_id, line, part, skip_reason, fault from raw_records
    where variant_id is null
    union all
    select file_id, line, part, null as skip_reason, null as fault from superseded_records
    where is_merged
    union all
    select file_id, line, 1 as part, skip_reason, fault from raw_rows
    where skip_reason is not null or fault is not null
),

by_line as (
    select
        file_id,
        line,
        count(*) as n_unused,
        min(fault) as fault,
        min(skip_reason) as skip_reason,
        bool_or(skip_reason is null and fault is null) as is_merged
    from unused
    group by file_id, line
),

further_parts as (
    select file_id, line, count(*) as n_further from raw_records
    where part > 1
    group by file_id, line
)

select
    by_line.file_id,
    by_line.line,
    case
        when by_line.fault is not null then 'rejected'
        when by_line.is_merged then 'merged'
        else 'filtered'
    end as outcome,
    coalesce(by_line.fault, if(by_line.is_merged, 'another line has the same call', by_line.skip_reason)) as reason
from by_line
left join further_parts on by_line.file_id = further_parts.file_id and by_line.line = further_parts.line
where by_line.fault is not null or by_line.n_unused > coalesce(further_parts.n_further, 0)
