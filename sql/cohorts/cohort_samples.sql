-- The samples of each cohort: one per cancer type, and PANCAN. One row per dataset, cohort and sample.
-- materialized: table
with members as (
    select distinct dataset, unnest([cancer_type, 'PANCAN']) as cohort, donor_id, sample_id from samples
)

select
    *,
    dense_rank() over (order by dataset, cohort)::integer as cohort_number,
    dense_rank() over (order by dataset, donor_id)::integer as donor_number
from members
