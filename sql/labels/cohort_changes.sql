-- The protein changes of the PANCAN cohorts. One row per change and allele.
-- schema: internal
select
    variants.gene,
    variants.protein_change,
    cohort_variants.variant_id,
    bool_or(cohort_variants.is_recurrent) as is_recurrent,
    bool_and(cohort_variants.is_rare) as is_rare
from cohort_variants
inner join variants using (variant_id)
where cohort_variants.cohort = 'PANCAN' and variants.gene is not null and is_missense_change(variants.protein_change)
group by all
