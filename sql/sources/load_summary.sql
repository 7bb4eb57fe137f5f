-- What became of each file's lines below its header. One row per source file.
--
-- n_lines is counted from the bytes and the others from the stored rows; a check holds them equal.
-- materialized: table
with stored as (
    select file_id, count(*) as n_stored from raw_records
    where part = 1
    group by file_id
    union all
    select file_id, count(*) as n_stored from raw_rows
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
    raw_files.source,
    raw_files.file,
    raw_files.format,
    counts.n_lines,
    (coalesce(stored.n_stored, 0) + counts.n_screened - coalesce(outcomes.n_unloaded, 0))::bigint as n_loaded,
    coalesce(outcomes.n_merged, 0)::bigint as n_merged,
    coalesce(outcomes.n_filtered, 0)::bigint as n_filtered,
    coalesce(outcomes.n_rejected, 0)::bigint as n_rejected
from raw_files
inner join raw_line_counts as counts on raw_files.file_id = counts.file_id
left join stored on raw_files.file_id = stored.file_id
left join outcomes on raw_files.file_id = outcomes.file_id
