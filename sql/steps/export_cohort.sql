-- A cohort's variants with their labels, folds and weights.
--
-- The weight makes rare and recurrent variants count equally; those that are neither have none.
select
    variant_id,
    dataset,
    cohort,
    gene,
    own_change as protein_change,
    n_donors,
    is_recurrent,
    is_rare,
    fold,
    if(
        is_rare or is_recurrent,
        balancing_weight(is_recurrent, count_if(is_recurrent) over own_fold, count_if(is_rare) over own_fold),
        0
    ) as weight,
    own_change,
    own_dataset,
    own_cohort,
    file_id,
    line
from training_variants
where cohort = $cohort and dataset = coalesce($dataset, dataset)
window own_fold as (partition by dataset, fold)
