-- The share of recurrent variants among a cohort's rare and recurrent ones.
select sum(n_variants) filter (where n_donors > $threshold) / sum(n_variants) as base_rate
from recurrence_histogram
where dataset = $dataset and cohort = $cohort and (n_donors = 1 or n_donors > $threshold)
