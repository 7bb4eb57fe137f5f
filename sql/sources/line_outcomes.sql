-- How many lines of each file were merged, filtered or rejected, and why. One row per file, outcome and reason.
-- materialized: table
with counted as (
    select file_id, outcome, if(outcome = 'rejected', 'malformed', reason) as reason, 1 as n_lines
    from unloaded_lines
    union all
    select raw_files.file_id, 'filtered' as outcome, 'not ' || raw_files.keep as reason, counts.n_screened
    from raw_line_counts as counts
    inner join raw_files on counts.file_id = raw_files.file_id
    where counts.n_screened > 0
)

select
    raw_files.file_id,
    raw_files.source,
    raw_files.file,
    counted.outcome,
    counted.reason,
    sum(counted.n_lines)::bigint as n_lines
from counted
inner join raw_files on counted.file_id = raw_files.file_id
group by all
