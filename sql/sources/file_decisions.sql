-- How each file was understood. One row per file, also for those that were passed over, and why.
--
-- n_calls is of the file's own calls, though another file may have them too. n_counted leaves out those that fail
-- their filter, are not somatic, or lie off their sample's panel (n_off_panel).
-- materialized: table
with repeats as (
    select file_id, line, part from internal.merged_records
    where is_merged_in_file
),

counted as (
    select
        file_id,
        count(*) as n_calls,
        count_if(is_pass) as n_passing,
        count_if(is_pass and is_off_panel) as n_off_panel,
        list_sort(list(distinct gene) filter (where is_pass and is_off_panel)) as off_panel_genes,
        count(vaf) > 0 as has_vaf,
        bool_or(vaf < unscaled_vaf) as is_scaled
    from internal.sample_records
    anti join repeats using (file_id, line, part)
    group by file_id
),

named_in_files as (
    select
        file_id,
        list(distinct sample_id order by sample_id) as tumours,
        count(distinct donor_id) as n_donors,
        list(distinct cancer_type order by cancer_type) as cancer_types
    from (
        select file_id, sample_id, donor_id, cancer_type from internal.file_samples
        union all by name
        select file_id, cancer_type from internal.aggregated_projects
    ) as named
    group by file_id
),

unreadable as (
    select source, file, count(*) as n_unreadable from unreadable_values
    group by source, file
)

select
    source,
    file,
    files.format,
    files.caller,
    files.annotator,
    if(files.kind = 'variants', files.build, null) as build,
    files.sample_column,
    if(files.is_aggregated, null, named_in_files.tumours) as tumours,
    files.normals,
    if(files.is_aggregated, null, named_in_files.n_donors) as n_donors,
    named_in_files.cancer_types,
    case
        when counted.has_vaf
            then files.vaf_source || if(counted.is_scaled or files.is_vaf_percent, ', in percent', '')
    end as vaf_source,
    if(files.kind = 'variants', coalesce(counted.n_calls, 0), null) as n_calls,
    if(files.kind = 'variants', coalesce(counted.n_passing - counted.n_off_panel, 0), null)::bigint as n_counted,
    counted.n_off_panel::bigint as n_off_panel,
    counted.off_panel_genes,
    coalesce(unreadable.n_unreadable, 0) as n_unreadable,
    null::varchar as why_passed_over
from internal.files
left join counted using (file_id)
left join named_in_files using (file_id)
left join unreadable using (source, file)
union all by name
select source, file, reason as why_passed_over from passed_over_files
