-- Every sample or project that a variant file names, in its lines or its header. One row per file and name.
--
-- A table with no lines stands for a sample with no calls, where most of the dataset's files hold one sample each.
-- schema: internal
-- materialized: table
with named as (
    select
        file_id,
        sample,
        donor,
        cancer_type,
        project,
        panel,
        max(n_profiled) as n_profiled
    from raw.records
    where sample is not null or variant_id is not null
    group by all
    union all by name
    select file_id, sample_id as sample from internal.sequenced_samples
    where kind = 'variants'
    union all by name
    select
        file_id,
        unnest(list_transform(tumours, lambda tumour: if(internal.is_placeholder(tumour.name), '', tumour.name)))
            as sample,
        unnest(list_transform(tumours, lambda tumour: tumour.donor)) as donor,
        unnest(list_transform(tumours, lambda tumour: tumour.cancer_type)) as cancer_type
    from raw.variant_files
),

sizes as (
    select file_id, variant_files.dataset, count(distinct named.sample) as n_samples from named
    inner join raw.variant_files using (file_id)
    group by all
),

pooled_datasets as (
    select dataset from sizes
    group by dataset
    having count_if(n_samples = 1) < count(*) / 2
)

select distinct * from named
union all by name
select file_id, '' as sample from raw.variant_files
anti join named using (file_id)
anti join pooled_datasets using (dataset)
where not is_aggregated
