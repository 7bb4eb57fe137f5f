-- The tumour samples in sample sheets, with all that the sheets say of each. One row per dataset and sample.
-- materialized: table
select
    sheet_rows.dataset,
    coalesce(sheet_rows.sample_id, sheet_rows.donor_id) as sample_id,
    min(sheet_rows.donor_id) as donor_id,
    min(coalesce(sheet_rows.cancer_type, project_types.cancer_type)) as cancer_type,
    min(sheet_rows.source_cancer_type) as source_cancer_type,
    min(sheet_rows.panel) as panel,
    bool_or(sheet_rows.is_profiled) as is_profiled
from sheet_rows
left join project_types on sheet_rows.project = project_types.project
where not sheet_rows.is_normal
group by all
