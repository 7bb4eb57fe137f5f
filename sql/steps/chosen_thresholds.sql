-- For each cohort, the threshold at which the paper's model has the best mean F1 over the folds in `held_out_scores`.
with folds as (
    select
        dataset,
        cohort,
        threshold,
        2 * count_if(balanced.is_recurrent and scores.score >= 0.5)
        / (count_if(balanced.is_recurrent) + count_if(scores.score >= 0.5)) as f1
    from held_out_scores as scores
    inner join balanced using (dataset, cohort, threshold, variant_id)
    where scores.model = 'paper' and balanced.fold < 11
    group by dataset, cohort, threshold, balanced.fold
)

select dataset, cohort, threshold from folds
group by dataset, cohort, threshold
qualify row_number() over (partition by dataset, cohort order by round(avg(f1), 10) desc, threshold asc) = 1
