-- The counted calls of each cohort. One row per dataset, cohort, sample and variant.
select
    cohort_samples.cohort,
    calls.* exclude (is_pass, is_somatic, is_counted, is_adjacent, is_same_codon)
    replace (calls.consequence::so_term as consequence)
from calls
inner join cohort_samples using (dataset, sample_id)
where calls.is_counted
