-- The samples of each cohort: a cancer type, PANCAN, or one of your own. One row per dataset, cohort and sample.
-- materialized: table
select dataset, unnest(internal.usual_cohorts(cancer_type)) as cohort, donor_id, sample_id from samples
union distinct
select samples.dataset, own.cohort, samples.donor_id, samples.sample_id
from internal.user_cohorts as own
inner join samples on own.donor_id = samples.donor_id
where
    samples.dataset = coalesce(own.dataset, samples.dataset)
    and samples.sample_id = coalesce(own.sample_id, samples.sample_id)
