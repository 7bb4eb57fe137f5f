-- What sheets and clinical tables say of a donor as a whole. One row per dataset and donor.
select
    dataset,
    donor_id,
    min(cancer_type) as cancer_type,
    min(panel) as panel
from sheet_rows
where sample_id is null
group by dataset, donor_id
