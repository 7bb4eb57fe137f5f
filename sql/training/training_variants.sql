-- Each cohort's variants with their fold and strata. One row per dataset, cohort and variant.
--
-- Substitutions are folded onto the strand where the reference base is C or T, as in A[C>T]G.
-- draw is a seeded random number: a balanced set takes the variants of each class with the lowest.
select
    cohort_variants.*,
    chromosome_folds.fold,
    records.gene,
    substitution(records.context, records.alt, 1) as trinucleotide,
    substitution(records.context, records.alt, 2) as pentamer,
    md5_number_lower(concat((select seed from project), ':', cohort_variants.variant_id)) as draw,
    records.protein_change as own_change,
    cohort_records.file_id,
    cohort_records.line
from cohort_variants
inner join cohort_records using (dataset, cohort, variant_id)
inner join (select * from records where is_lead) as records using (file_id, line, variant_id)
inner join chromosome_folds on records.chrom = chromosome_folds.chrom
