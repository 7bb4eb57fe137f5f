-- The tumour samples in sample sheets, with all that the sheets say of each. One row per dataset and sample.
--
-- A list of sequenced samples outranks a sheet that names most of its donors: the sheet's other samples were
-- studied in other ways, and are in no denominator. So are those for which a gene matrix has no panel.
-- schema: internal
-- materialized: table
with lists as (
    select file_id, dataset, internal.donor_of(sample_id) as id, count(*) over (partition by file_id) as n_listed
    from internal.sequenced_samples
),

sheets as (
    select distinct file_id, dataset, internal.donor_of(coalesce(sample_id, donor_id)) as id from internal.sheet_rows
    where kind = 'samples'
),

outranked as (
    select sheets.file_id from sheets
    inner join lists using (dataset, id)
    group by sheets.file_id, lists.file_id
    having count(*) > any_value(lists.n_listed) / 2
)

select
    sheet_rows.dataset,
    coalesce(sheet_rows.sample_id, sheet_rows.donor_id) as sample_id,
    min(sheet_rows.donor_id) as donor_id,
    min(coalesce(sheet_rows.cancer_type, project_types.cancer_type)) as cancer_type,
    min(sheet_rows.source_cancer_type) as source_cancer_type,
    coalesce(min(sheet_rows.panel) filter (where sheet_rows.is_gene_matrix), min(sheet_rows.panel)) as panel,
    bool_or(sheet_rows.is_profiled) as is_in_sheet,
    bool_or(sheet_rows.kind = 'sequenced')
    or (
        bool_or(sheet_rows.is_profiled and sheet_rows.file_id not in (select outranked.file_id from outranked))
        and not bool_or(sheet_rows.is_gene_matrix and sheet_rows.panel is null)
    ) as is_profiled
from internal.sheet_rows
left join internal.project_types on sheet_rows.project = project_types.project
where not sheet_rows.is_normal
group by sheet_rows.dataset, coalesce(sheet_rows.sample_id, sheet_rows.donor_id)
