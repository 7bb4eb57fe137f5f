-- Each cohort's variants with their fold and strata. One row per dataset, cohort and variant.
--
-- Substitutions are folded onto the strand where the reference base is C or T, as in A[C>T]G.
-- draw is a seeded random number: a balanced set takes the variants of each class with the lowest.
with described as (
    select
        records.file_id,
        records.line,
        records.variant_id,
        records.gene,
        records.protein_change,
        chromosome_folds.fold,
        pentamer_change(records.context, records.alt) as change,
        md5_number_lower(concat((select seed from project), ':', records.variant_id)) as draw
    from records
    inner join chromosome_folds using (chrom)
    where records.is_lead and is_modelled(records.chrom, records.ref, records.alt, records.consequence)
)

select
    cohort_counts.*,
    cohort_counts.n_donors > cohorts.threshold as is_recurrent,
    cohort_counts.n_donors = 1 as is_rare,
    described.fold,
    described.gene,
    context_classes.trinucleotide,
    context_classes.pentamer,
    described.draw,
    described.protein_change as own_change,
    cohort_counts.dataset as own_dataset,
    cohort_counts.cohort as own_cohort
from cohort_counts
inner join cohorts using (dataset, cohort)
inner join described using (file_id, line, variant_id)
left join context_classes on same(described.change, context_classes.change)
