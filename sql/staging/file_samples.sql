-- Who each sample of each file is. One row per file and sample as written.
--
-- A sample sheet comes first, then the file's own columns, then the source's settings or the sample's id.
-- A sample that the file leaves unnamed takes its name from a sheet's row for the file, else from another caller's
-- file of the same name, else from the file's own name.
-- schema: internal
-- materialized: table
with written as (
    select
        named.file_id,
        named.sample,
        min(named.donor) as donor,
        min(coalesce(named.cancer_type, project_types.cancer_type)) as cancer_type,
        min(internal.panel_named(named.panel)) as panel,
        count(*) over (partition by named.file_id) = 1 as is_alone
    from internal.named_samples as named
    left join internal.project_types on named.project = project_types.project
    where named.sample is not null
    group by named.file_id, named.sample
),

-- A sheet goes on naming a file that has been compressed or unpacked since.
sheet_files as (
    select *, regexp_replace(file, '\.b?gz$', '') as path from internal.sheet_rows
    where file is not null and not is_normal
),

by_file as (
    select
        files.file_id,
        min(coalesce(sheet_files.sample_id, sheet_files.donor_id)) as sample_id,
        if(count(distinct sheet_files.donor_id) = 1, min(sheet_files.donor_id), null) as donor_id
    from sheet_files
    inner join (select *, regexp_replace(file, '\.b?gz$', '') as path from raw.variant_files) as files
        on sheet_files.dataset = files.dataset and parse_filename(sheet_files.path) = parse_filename(files.path)
    where
        ends_with('/' || files.path, '/' || ltrim(sheet_files.path, './'))
        or ends_with(sheet_files.path, '/' || ltrim(files.path, './'))
    group by files.file_id
),

companions as (
    select variant_files.dataset, variant_files.default_sample, min(written.sample) as sample_id
    from written
    inner join raw.variant_files using (file_id)
    where written.is_alone and written.sample != ''
    group by all
    having count(distinct written.sample) = 1
),

other_names as (
    select dataset, other_name, min(sample_id) as sample_id from internal.sheet_rows
    where other_name is not null
    group by all
    having count(distinct sample_id) = 1
),

called as (
    select
        written.* exclude (is_alone),
        variant_files.dataset,
        variant_files.cancer_type as source_cancer_type,
        variant_files.panel as source_panel,
        variant_files.assay,
        coalesce(variant_files.donor, if(written.is_alone, by_file.donor_id, null)) as given_donor,
        coalesce(nullif(written.sample, ''), by_file.sample_id, companions.sample_id, variant_files.default_sample)
            as name
    from written
    inner join raw.variant_files using (file_id)
    left join by_file using (file_id)
    left join companions
        on variant_files.dataset = companions.dataset and variant_files.default_sample = companions.default_sample
),

named as (
    select called.*, coalesce(other_names.sample_id, called.name) as sample_id from called
    left join other_names on called.dataset = other_names.dataset and called.name = other_names.other_name
),

-- A sheet can shorten a barcode of TCGA or TARGET to its sample or its donor.
matched as (
    select
        named.file_id,
        named.sample,
        min(listed.donor_id) as donor_id,
        min(listed.cancer_type) as cancer_type,
        min(listed.source_cancer_type) as source_cancer_type,
        min(listed.panel) as panel
    from named
    inner join internal.listed_samples as listed
        on named.dataset = listed.dataset and internal.donor_of(named.sample_id) = internal.donor_of(listed.sample_id)
    where starts_with(named.sample_id, listed.sample_id)
    group by named.file_id, named.sample
),

-- The GDC's clinical table has the name of the donor whom a MAF knows only by a UUID.
cases as (
    select dataset, case_id, min(donor_id) as donor_id from internal.sheet_rows
    where case_id is not null
    group by all
),

-- Where one file of a sample names its donor, that holds for the sample's other files.
with_donors as (
    select
        named.* exclude (donor),
        coalesce(matched.donor_id, named.given_donor, cases.donor_id, named.donor) as own_donor,
        coalesce(
            own_donor,
            min(own_donor) over (partition by named.dataset, named.sample_id),
            internal.donor_of(named.sample_id)
        ) as donor_id,
        matched.cancer_type as listed_cancer_type,
        matched.source_cancer_type as sheets_cancer_type,
        matched.panel as listed_panel
    from named
    left join matched using (file_id, sample)
    left join cases on named.dataset = cases.dataset and named.donor = cases.case_id
)

select
    own.file_id,
    own.sample,
    dataset,
    own.sample_id,
    donor_id,
    internal.cancer_type_named(coalesce(
        own.listed_cancer_type, listed_donors.cancer_type, own.cancer_type, own.source_cancer_type,
        own.sheets_cancer_type, listed_donors.project_cancer_type
    )) as cancer_type,
    nullif(
        coalesce(
            own.listed_panel, own.source_panel, listed_donors.panel,
            if(own.assay is null, coalesce(own.panel, internal.panel_in_id(own.sample_id)), null)
        ),
        ''
    ) as panel,
    own.assay
from with_donors as own
left join internal.listed_donors using (dataset, donor_id)
