-- The calls' part of `donor_counts`, for `shared_variants`. One row per dataset, cancer type and variant.
-- materialized: table
select
    dataset,
    cancer_type,
    variant_id,
    min(gene) as gene,
    count(distinct donor_id) as n_donors,
    count(distinct donor_id) filter (where is_adjacent) as n_adjacent
from calls
semi join shared_variants using (variant_id)
where is_counted
group by dataset, cancer_type, variant_id
