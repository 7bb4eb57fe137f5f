-- The counted calls of each cohort. One row per dataset, cohort, sample and variant.
select
    cohort_samples.cohort,
    sample_calls.* exclude (is_pass, is_somatic, is_counted),
    cohort_samples.cohort_number,
    cohort_samples.donor_number
from sample_calls
inner join cohort_samples using (dataset, sample_id)
where sample_calls.is_counted
