-- Records that repeat a call of the same sample, or a count of the same project, as when a file has a line for each
-- transcript, or two callers agree. One row per record but the one that is kept.
--
-- The one kept passes, if any does, and has the best annotation. The order of lines only breaks ties.
-- schema: internal
-- materialized: table
-- refreshed by: position
with owned as not materialized (
    select
        records.*,
        variant_files.dataset,
        variant_files.sha256,
        -- The rows of a table of counts that names no project are told apart by their file.
        coalesce(file_samples.sample_id, records.project, concat(file_id, '/', records.cancer_type)) as carrier
    from internal.records
    inner join raw.variant_files using (file_id)
    left join internal.file_samples using (file_id, sample)
),

repeated as (
    select variant_id, dataset, carrier from owned
    group by variant_id, dataset, carrier
    having count(*) > 1
),

ranked as (
    select
        file_id,
        line,
        part,
        variant_id,
        dataset,
        carrier,
        row_number() over (
            partition by variant_id, dataset, carrier
            order by
                is_pass desc, n_donors desc, internal.annotation_order(owned) asc, is_first_carrier desc,
                sha256 asc, file_id asc, line asc, part asc
        ) as preference
    from owned
    semi join repeated using (variant_id, dataset, carrier)
)

select
    file_id,
    line,
    part,
    variant_id,
    preference > min(preference) over (partition by variant_id, dataset, carrier, file_id) as is_merged_in_file
from ranked
qualify preference > 1
