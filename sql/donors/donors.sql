-- Everyone who was profiled, mutated or not. One row per dataset and donor.
--
-- A donor with tumours of two cancer types counts in both; the first by name is shown here.
-- n_mutations is that of the donor's most mutated sample. Aggregated sources name no donors.
select
    dataset,
    donor_id,
    min(cancer_type) as cancer_type,
    count(*) as n_samples,
    max(n_passing) as n_mutations,
    bool_or(is_hypermutated) as is_hypermutated,
    sum(n_calls) > 0 and sum(n_passing) = 0 as is_all_failed
from sample_burden
group by dataset, donor_id
