-- Each cohort's variants with their fold. One row per dataset, cohort and variant.
--
-- draw is a random number that the seed fixes. Wherever some variants are sampled, it is those with the lowest.
-- schema: internal
select
    cohort_counts.*,
    chromosome_folds.fold,
    chromosome_folds.split,
    md5_number_lower(concat((select seed from raw.training_settings), ':', cohort_counts.variant_id)) as draw
from internal.cohort_counts
inner join internal.chromosome_folds on split_part(cohort_counts.variant_id, ':', 1) = chromosome_folds.chrom
