-- What the default model learns from and is scored on: every variant with two donors or more, six singletons
-- for each (from 300 to 2,000 in a fold), and the `balanced` set. One row per dataset, cohort and variant.
--
-- is_sampled marks the first two. As with the balanced sets, each fold is drawn on its own.
with sizes as (
    select dataset, cohort, fold, least(greatest(6 * count_if(n_donors > 1), 300), 2000) as n_wanted from examples
    group by dataset, cohort, fold
),

scored as (
    select dataset, cohort, variant_id from balanced
    semi join cohorts using (dataset, cohort, threshold)
)

select
    examples.*,
    if(examples.fold = 11, 'test', 'cv') as split,
    examples.n_donors > 1 or examples.draw_rank <= sizes.n_wanted as is_sampled,
    scored.variant_id is not null as is_scored
from examples
inner join sizes using (dataset, cohort, fold)
left join scored using (dataset, cohort, variant_id)
where examples.dataset = $dataset and (is_sampled or is_scored)
