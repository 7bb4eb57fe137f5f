-- What sheets and clinical tables say of a donor as a whole. One row per dataset and donor.
-- schema: internal
select
    dataset,
    donor_id,
    min(cancer_type) filter (where sample_id is null) as cancer_type,
    min(project_cancer_type) as project_cancer_type,
    min(panel) filter (where sample_id is null) as panel
from internal.sheet_rows
where donor_id is not null
group by dataset, donor_id
