-- Its donors would be counted twice. Write the ids as the variant files do, and give both sources one `dataset`.
-- If the table is not about these samples, leave it out of the sources.
with known as (
    select dataset, unnest([sample_id, donor_id]) as id from internal.file_samples
),

listed as (
    select file_id, dataset, unnest([sample_id, donor_id, internal.donor_of(sample_id)]) as id from internal.sheet_rows
    where is_profiled and kind != 'cosmic_samples'  -- COSMIC's ids have one spelling
)

select format('{} names no sample or donor of dataset {}.', table_files.file, table_files.dataset) as fault
from raw.table_files
semi join listed using (file_id)
anti join (select * from listed semi join known using (dataset, id)) as matched using (file_id)
where
    exists (select 1 from known)
    -- A source that is only a sheet, with a cancer type of its own, can be a cohort with no calls.
    and (table_files.cancer_type is null or table_files.source in (select source from raw.variant_files))
