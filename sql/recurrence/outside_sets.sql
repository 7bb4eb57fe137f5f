-- Balanced test sets from other datasets, for each cohort and threshold that has a saved model.
-- One row per training dataset, cohort, threshold, test dataset (split) and variant.
--
-- Donors who are in both datasets are taken out before the variants are counted again,
-- and so is every variant that a model of the training dataset learnt from. They are in no fold, shown as fold 0.
-- schema: internal
-- materialized: table
with tested as (
    select distinct recurrence_models.dataset, cohort, recurrence_models.threshold, cohorts.dataset as split
    from internal.recurrence_models
    inner join cohorts using (cohort)
    where cohorts.dataset != recurrence_models.dataset
),

learnt as (
    select dataset, variant_id from internal.trained_sets
    union all
    select dataset, variant_id from internal.learning_sets
    where dataset in (
            select dataset from internal.recurrence_models
            where model = 'default'
        )
),

shared_counts as (
    select
        shared_donors.other_dataset as dataset,
        calls.dataset as split,
        calls.cohort,
        calls.variant_id,
        count(distinct calls.donor_id) as n_shared
    from cohort_calls as calls
    inner join shared_donors on calls.dataset = shared_donors.dataset and calls.donor_id = shared_donors.donor_id
    group by all
),

elsewhere as (
    select tested.*, others.* exclude (dataset, cohort, fold, split)
    from internal.training_variants as others
    inner join tested on others.dataset = tested.split and others.cohort = tested.cohort
),

recounted as (
    select elsewhere.* replace (elsewhere.n_donors - coalesce(shared_counts.n_shared, 0) as n_donors)
    from elsewhere
    anti join learnt using (dataset, variant_id)
    left join shared_counts using (dataset, split, cohort, variant_id)
),

labelled as (
    select *, internal.is_recurrent(n_donors, threshold) as is_recurrent from recounted
    where internal.is_rare(n_donors) or is_recurrent
),

sizes as (
    select dataset, cohort, threshold, split, least(count_if(is_recurrent), count_if(not is_recurrent)) as n_each
    from labelled
    group by all
    having n_each >= 10
)

select labelled.*, 0 as fold from labelled
inner join sizes using (dataset, cohort, threshold, split)
qualify row_number() over (partition by dataset, cohort, threshold, split, is_recurrent order by draw) <= sizes.n_each
