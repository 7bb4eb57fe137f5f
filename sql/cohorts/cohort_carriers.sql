-- `carriers` in each of their cohorts. One row per cohort and row of `carriers`.
--
-- Unnamed donors are in their cancer type and PANCAN only: a cohort of your own lists its donors.
-- schema: internal
with members as (
    select dataset, cohort, cancer_type, sample_id from cohort_samples
    inner join internal.file_samples using (dataset, sample_id)
    union distinct
    select dataset, unnest(internal.usual_cohorts(cancer_type)) as cohort, cancer_type, null as sample_id
    from internal.aggregated_projects
)

select members.cohort, carriers.*
from internal.carriers
inner join members
    on
        same(carriers.sample_id, members.sample_id) and carriers.cancer_type = members.cancer_type
        and carriers.dataset = members.dataset
