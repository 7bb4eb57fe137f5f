-- Who each sample of each file is. One row per file and sample as written.
--
-- A sample sheet comes first, then the file's own columns, then the source's settings or the sample's id.
-- A sheet's row for a file names the sample that the file itself leaves unnamed.
-- materialized: table
with written as (
    select
        named.file_id,
        named.sample,
        min(named.donor) as donor,
        min(coalesce(named.cancer_type, project_types.cancer_type)) as cancer_type
    from named_samples as named
    left join project_types on named.project = project_types.project
    where named.sample is not null
    group by named.file_id, named.sample
),

by_file as (
    select
        raw_files.file_id,
        min(coalesce(sheet_rows.sample_id, sheet_rows.donor_id)) as sample_id
    from sheet_rows
    inner join raw_files
        on
            sheet_rows.dataset = raw_files.dataset
            and parse_filename(sheet_rows.file) = parse_filename(raw_files.file)
    where
        not sheet_rows.is_normal
        and (
            ends_with('/' || raw_files.file, '/' || ltrim(sheet_rows.file, './'))
            or ends_with(sheet_rows.file, '/' || ltrim(raw_files.file, './'))
        )
    group by raw_files.file_id
),

named as (
    select
        written.*,
        raw_files.dataset,
        raw_files.cancer_type as source_cancer_type,
        raw_files.panel,
        raw_files.assay,
        coalesce(nullif(written.sample, ''), by_file.sample_id, raw_files.default_sample) as sample_id
    from written
    inner join raw_files on written.file_id = raw_files.file_id
    left join by_file on written.file_id = by_file.file_id
),

-- A sheet can shorten a TCGA barcode to its sample (15 or 16 characters) or its donor.
matched as (
    select
        named.file_id,
        named.sample,
        min(listed.donor_id) as donor_id,
        min(listed.cancer_type) as cancer_type,
        min(listed.source_cancer_type) as source_cancer_type,
        min(listed.panel) as panel
    from named
    inner join listed_samples as listed
        on named.dataset = listed.dataset and donor_of(named.sample_id) = donor_of(listed.sample_id)
    where
        named.sample_id = listed.sample_id
        or (starts_with(listed.sample_id, 'TCGA') and starts_with(named.sample_id, listed.sample_id))
    group by named.file_id, named.sample
),

with_donors as (
    select
        named.* replace (
            coalesce(matched.donor_id, named.donor, donor_of(named.sample_id)) as donor,
            coalesce(named.source_cancer_type, matched.source_cancer_type) as source_cancer_type,
            coalesce(matched.panel, named.panel) as panel
        ),
        matched.cancer_type as listed_cancer_type
    from named
    left join matched on named.file_id = matched.file_id and named.sample = matched.sample
)

select
    with_donors.file_id,
    with_donors.sample,
    with_donors.dataset,
    with_donors.sample_id,
    with_donors.donor as donor_id,
    cancer_type_named(coalesce(
        with_donors.listed_cancer_type, listed_donors.cancer_type, with_donors.cancer_type,
        with_donors.source_cancer_type
    )) as cancer_type,
    coalesce(with_donors.panel, listed_donors.panel) as panel,
    with_donors.assay
from with_donors
left join listed_donors on with_donors.dataset = listed_donors.dataset and with_donors.donor = listed_donors.donor_id
