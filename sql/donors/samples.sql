-- Every tumour sample that was profiled, with or without calls. One row per dataset and sample.
--
-- A sample that only a sheet names takes its donor's cancer type, else the sheet's, else the dataset's only one.
-- panel is null where all genes were sequenced.
-- materialized: table
with in_files as (
    select
        dataset,
        sample_id,
        min(donor_id) as donor_id,
        min(cancer_type) as cancer_type,
        if(bool_and(panel is not null), min(panel), null) as panel,
        min(assay) as assay
    from internal.file_samples
    group by dataset, sample_id
),

datasets as (
    select
        dataset,
        if(count(distinct cancer_type) = 1, min(cancer_type), null) as only_cancer_type,
        if(count(distinct coalesce(panel, '')) = 1, min(panel), null) as only_panel
    from in_files
    group by dataset
),

donors_in_files as (
    select dataset, donor_id, min(cancer_type) as cancer_type from in_files
    group by dataset, donor_id
),

normals as (
    select dataset, unnest(normals) as sample_id from raw.variant_files
),

only_listed as (
    select
        listed.* replace (coalesce(listed.donor_id, internal.donor_of(listed.sample_id)) as donor_id)
    from internal.listed_samples as listed
    anti join in_files on listed.dataset = in_files.dataset and listed.sample_id = in_files.sample_id
    anti join normals on listed.dataset = normals.dataset and listed.sample_id = normals.sample_id
    -- A table of coverage or purity lists the normals too, and no column of it says so.
    where
        listed.is_profiled
        and not same(internal.sample_type_meaning(regexp_extract(listed.sample_id, '[\W_\d]([A-Za-z]+)$', 1)), 'normal')
)

select * from in_files
union all by name
select
    only_listed.dataset,
    only_listed.sample_id,
    only_listed.donor_id,
    internal.cancer_type_named(coalesce(
        only_listed.cancer_type, listed_donors.cancer_type, donors_in_files.cancer_type,
        only_listed.source_cancer_type, listed_donors.project_cancer_type, datasets.only_cancer_type
    )) as cancer_type,
    nullif(
        coalesce(
            only_listed.panel, listed_donors.panel, datasets.only_panel, internal.panel_in_id(only_listed.sample_id)
        ),
        ''
    ) as panel
from only_listed
left join internal.listed_donors using (dataset, donor_id)
left join donors_in_files using (dataset, donor_id)
left join datasets using (dataset)
-- A donor's id or a shortened barcode is no further sample of a donor who has some.
where
    donors_in_files.donor_id is null
    or not (only_listed.sample_id = only_listed.donor_id or starts_with(only_listed.sample_id, 'TCGA'))
