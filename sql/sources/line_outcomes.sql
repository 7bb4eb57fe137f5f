-- How many lines of each file were merged, filtered or rejected, and why. One row per file, outcome and reason.
-- materialized: table
with counted as (
    select file_id, outcome, if(outcome = 'rejected', 'malformed', reason) as reason, 1 as n_lines
    from unloaded_lines
    union all
    select file_id, 'filtered' as outcome, 'not ' || keep as reason, n_not_stored from internal.files
    where n_not_stored > 0
)

select
    files.file_id,
    files.source,
    files.file,
    counted.outcome,
    counted.reason,
    sum(counted.n_lines)::bigint as n_lines
from counted
inner join internal.files on counted.file_id = files.file_id
group by all
