-- `cohort_counts` in brief, from one pass: variants with two donors or more, and how many have one.
-- One row per dataset, cohort and such variant, and one with no variant_id for the singletons.
-- materialized: table
select dataset, cohort, if(n_donors > 1, variant_id, null) as variant_id, n_donors, count(*) as n_variants
from cohort_counts
group by all
