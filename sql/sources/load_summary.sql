-- What became of each file's lines below its header. One row per source file.
--
-- n_lines is counted from the bytes and the others from the stored rows; a check holds them equal.
-- materialized: table
with stored as (
    select file_id, count(*) as n_stored from internal.lines
    where part = 1
    group by file_id
),

outcomes as (
    select
        file_id,
        sum(n_lines) filter (where outcome = 'merged') as n_merged,
        sum(n_lines) filter (where outcome = 'filtered') as n_filtered,
        sum(n_lines) filter (where outcome = 'rejected') as n_rejected,
        sum(n_lines) as n_unloaded
    from line_outcomes
    group by file_id
)

select
    files.source,
    files.file,
    files.format,
    files.n_lines,
    (coalesce(stored.n_stored, 0) + files.n_not_stored - coalesce(outcomes.n_unloaded, 0))::bigint as n_loaded,
    coalesce(outcomes.n_merged, 0)::bigint as n_merged,
    coalesce(outcomes.n_filtered, 0)::bigint as n_filtered,
    coalesce(outcomes.n_rejected, 0)::bigint as n_rejected
from internal.files
left join stored on files.file_id = stored.file_id
left join outcomes on files.file_id = outcomes.file_id
