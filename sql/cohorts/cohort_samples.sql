-- The samples of each cohort: a cancer type, PANCAN, or the user's own. One row per dataset, cohort and sample.
-- materialized: table
with members as (
    select distinct dataset, unnest([cancer_type, 'PANCAN']) as cohort, donor_id, sample_id from samples
    union
    select samples.dataset, own.cohort, samples.donor_id, samples.sample_id
    from user_cohorts as own
    inner join samples on own.donor_id = samples.donor_id
    where samples.dataset = coalesce(own.dataset, samples.dataset)
        and samples.sample_id = coalesce(own.sample_id, samples.sample_id)
)

select
    *,
    dense_rank() over (order by dataset, cohort)::integer as cohort_number,
    dense_rank() over (order by dataset, donor_id)::integer as donor_number
from members
