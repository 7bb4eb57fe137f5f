-- For each cohort, the threshold at which the paper's model has the best mean F1 over the cross-validated folds.
-- One row per dataset and cohort.
-- schema: internal
with folds as (
    select
        dataset,
        cohort,
        threshold,
        2 * count_if(sets.is_recurrent and scores.score >= 0.5)
        / (count_if(sets.is_recurrent) + count_if(scores.score >= 0.5)) as f1
    from internal.held_out_scores as scores
    inner join internal.balanced_sets as sets using (dataset, cohort, threshold, split, variant_id)
    where scores.model = 'paper' and split = 'cv'
    group by dataset, cohort, threshold, sets.fold
)

select dataset, cohort, threshold from folds
group by dataset, cohort, threshold
qualify row_number() over (partition by dataset, cohort order by round(avg(f1), 10) desc, threshold asc) = 1
