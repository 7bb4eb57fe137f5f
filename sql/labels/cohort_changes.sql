-- The protein changes of the PANCAN cohorts, as their sources annotate them. One row per change and allele.
-- schema: internal
select
    records.gene,
    records.protein_change,
    cohort_variants.variant_id,
    bool_or(cohort_variants.is_recurrent) as is_recurrent,
    bool_and(cohort_variants.is_rare) as is_rare
from cohort_variants
inner join internal.records using (variant_id)
where cohort_variants.cohort = 'PANCAN' and records.gene is not null and is_missense_change(records.protein_change)
group by all
