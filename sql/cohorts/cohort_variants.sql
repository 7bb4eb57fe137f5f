-- Each cohort's autosomal missense SNVs. One row per dataset, cohort and variant.
--
-- is_recurrent is true above the cohort's threshold and is_rare for one donor; those between are neither.
select
    cohort_counts.* exclude (file_id, line),
    cohort_counts.n_donors > cohorts.threshold as is_recurrent,
    cohort_counts.n_donors = 1 as is_rare
from cohort_counts
inner join cohorts using (dataset, cohort)
