-- Lines that added nothing to the warehouse, and why. One row per file and line.
--
-- A line with several alleles or samples counts as loaded if any of them is.
-- Lines that were not stored, as `keep` allows, are only counted, in load_summary.
with unused as (
    select file_id, line, part, skip_reason, fault from internal.lines
    where skip_reason is not null or fault is not null
    union all
    select file_id, line, part, null as skip_reason, null as fault from internal.merged_records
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
    select file_id, line, count(*) as n_further from raw.records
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
