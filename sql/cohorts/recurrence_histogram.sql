-- How many of a cohort's autosomal missense SNVs have each number of donors.
-- One row per dataset, cohort and number.
select dataset, cohort, n_donors, sum(n_variants)::bigint as n_variants
from count_digest
group by dataset, cohort, n_donors
