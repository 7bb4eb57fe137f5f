-- Remove the copy, or give the sources different `dataset` names. If two donors do have the very same calls,
-- name each sample within its file.
with carriers as (
    select file_id, list(donor_id order by donor_id)::varchar as who from internal.file_samples
    group by file_id
    union all
    select file_id, file_id::varchar as who from internal.aggregated_projects
    where project is null
)

select format('{} and {} are identical, and their calls would count twice.', min(file), max(file)) as fault
from raw.variant_files
inner join carriers using (file_id)
inner join file_decisions using (source, file, format)
where file_decisions.n_calls > 0
group by variant_files.dataset, variant_files.sha256
having
    count(distinct carriers.who) > 1
    -- A pipeline's folders for two donors can each hold the same single hotspot.
    and (max(file_decisions.n_calls) > 1 or count(distinct parse_filename(file)) > 1)
order by fault
