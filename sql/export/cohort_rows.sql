-- The variants of $cohort with their labels, folds and weights. One row per dataset and variant.
--
-- The weight makes rare and recurrent variants count equally in each fold; those that are neither have none.
-- takes: nothing
with labelled as (
    select
        own.*,
        internal.is_recurrent(own.n_donors, cohorts.threshold) as is_recurrent,
        internal.is_rare(own.n_donors) as is_rare
    from internal.training_variants as own
    inner join cohorts using (dataset, cohort)
    where cohort = $cohort and dataset = coalesce($dataset, dataset)
),

sizes as (
    select dataset, fold, count_if(is_recurrent) as n_recurrent, count_if(is_rare) as n_rare from labelled
    group by dataset, fold
)

select
    variant_id,
    dataset,
    labelled.cohort,
    records.gene,
    names.protein_change,
    labelled.n_donors,
    labelled.is_recurrent,
    labelled.is_rare,
    fold,
    if(is_rare or is_recurrent, balancing_weight(is_recurrent, sizes.n_recurrent, sizes.n_rare), 0) as weight,
    null::varchar as own_change,
    dataset as own_dataset,
    labelled.cohort as own_cohort,
    file_id,
    line
from internal.records
inner join labelled using (file_id, line, variant_id)
inner join sizes using (dataset, fold)
left join (select variant_id, protein_change from variants semi join labelled using (variant_id)) as names
    using (variant_id)
where records.is_first_carrier
