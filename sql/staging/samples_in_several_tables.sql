-- Samples that stand in differently named tables of several samples each: one sample, or two cohorts' first patient.
-- One row per dataset and sample. Ids that name their donor, such as TCGA's, are not in doubt.
-- schema: internal
with in_tables as (
    select
        file_samples.dataset,
        file_samples.sample_id,
        variant_files.source,
        variant_files.file,
        variant_files.default_sample
    from internal.file_samples
    inner join raw.variant_files using (file_id)
    where variant_files.format != 'vcf' and internal.donor_in_id(file_samples.sample_id) is null
    qualify count(*) over (partition by file_samples.file_id) > 1
)

select dataset, sample_id, list(distinct source order by source) as sources
from in_tables
group by dataset, sample_id
having count(distinct default_sample) > 1
