-- Balanced test sets from other datasets, for each cohort and threshold that has a saved model.
-- One row per training dataset, cohort, threshold, test dataset (split) and variant.
--
-- Donors who are in both datasets are taken out before the variants are counted again,
-- and so is every variant that a model of the training dataset learnt from.
with tested as (
    select distinct dataset, cohort, threshold from saved_models
),

shared_counts as (
    select
        shared_donors.other_dataset as dataset,
        calls.dataset as split,
        cohort_samples.cohort,
        calls.variant_id,
        count(distinct calls.donor_id) as n_shared
    from sample_calls as calls
    inner join cohort_samples using (dataset, sample_id)
    inner join shared_donors on calls.dataset = shared_donors.dataset and calls.donor_id = shared_donors.donor_id
    where calls.is_counted
    group by all
),

elsewhere as (
    select tested.dataset, tested.threshold, examples.dataset as split, examples.* exclude (dataset, is_recurrent)
    from tested
    inner join examples on tested.cohort = examples.cohort and tested.dataset != examples.dataset
),

recounted as (
    select
        elsewhere.* replace (elsewhere.n_donors - coalesce(shared_counts.n_shared, 0) as n_donors)
    from elsewhere
    anti join learnt using (dataset, variant_id)
    left join shared_counts using (dataset, split, cohort, variant_id)
),

labelled as (
    select *, n_donors > threshold as is_recurrent from recounted
    where n_donors = 1 or n_donors > threshold
)

select * replace (0 as fold) from labelled
window test_set as (partition by dataset, cohort, threshold, split)
qualify
    row_number() over (partition by dataset, cohort, threshold, split, is_recurrent order by draw)
    <= least(count_if(is_recurrent) over test_set, count_if(not is_recurrent) over test_set)
    and least(count_if(is_recurrent) over test_set, count_if(not is_recurrent) over test_set) >= 10
