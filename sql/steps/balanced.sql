-- As many rare variants as recurrent ones, from `examples`. One row per cohort, threshold in `candidates`, and variant.
--
-- Each fold is balanced on its own, so that no count of a held-out fold shapes the training set.
with labelled as (
    select
        examples.* exclude (is_recurrent, draw_rank),
        candidates.threshold,
        examples.n_donors > candidates.threshold as is_recurrent
    from examples
    inner join candidates using (dataset, cohort)
    where examples.n_donors > candidates.threshold
),

rare as (
    select * exclude (is_recurrent) from examples
    where is_rare
),

sizes as (
    select dataset, cohort, threshold, fold, least(count(*), any_value(n_rare)) as n_each
    from labelled
    inner join (
        select dataset, cohort, fold, count(*) as n_rare from rare
        group by all
    ) as rare_counts
        using (dataset, cohort, fold)
    group by dataset, cohort, threshold, fold
)

select labelled.*, if(fold = 11, 'test', 'cv') as split from labelled
inner join sizes using (dataset, cohort, threshold, fold)
qualify row_number() over (partition by dataset, cohort, threshold, fold order by labelled.draw) <= sizes.n_each
union all by name
select rare.* exclude (draw_rank), sizes.threshold, false as is_recurrent, if(fold = 11, 'test', 'cv') as split
from rare
inner join sizes using (dataset, cohort, fold)
where rare.draw_rank <= sizes.n_each
