-- Each cohort's autosomal missense SNVs. One row per dataset, cohort and variant.
--
-- is_recurrent is true above the cohort's threshold and is_rare for one donor; those between are neither.
select
    cohort_counts.* exclude (file_id, line),
    internal.is_recurrent(cohort_counts.n_donors, cohorts.threshold) as is_recurrent,
    internal.is_rare(cohort_counts.n_donors) as is_rare
from internal.cohort_counts
inner join cohorts using (dataset, cohort)
