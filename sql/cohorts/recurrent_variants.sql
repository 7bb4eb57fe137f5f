-- Each cohort's recurrent variants, with their gene and protein change. One row per dataset, cohort and variant.
select counts.dataset, counts.cohort, counts.variant_id, counts.n_donors, variants.gene, variants.protein_change
from count_digest as counts
inner join cohorts using (dataset, cohort)
inner join variants using (variant_id)
where counts.n_donors > cohorts.threshold
