-- How many of a cohort's autosomal missense SNVs have each number of donors.
-- One row per dataset, cohort and number.
-- schema: internal
-- materialized: table
select dataset, cohort, n_donors, count(*) as n_variants
from internal.cohort_counts
group by dataset, cohort, n_donors
