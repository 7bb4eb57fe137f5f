-- Each cohort's recurrent variants, with their gene and protein change. One row per dataset, cohort and variant.
select own.dataset, own.cohort, own.variant_id, own.n_donors, variants.gene, variants.protein_change
from variants
inner join cohort_variants as own using (variant_id)
where own.is_recurrent
