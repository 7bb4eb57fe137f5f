-- What the default model learns from and is scored on. One row per dataset, cohort and variant.
--
-- It learns from those that is_sampled marks. In each fold: every variant with three donors or more, up to 300
-- with two, and three singletons for each of all those, from 200 to 600. More of them did not raise the AUC.
-- As with the balanced sets, each fold is drawn on its own.
with sizes as (
    select dataset, cohort, fold, least(greatest(3 * count_if(n_donors > 1), 200), 600) as n_wanted from examples
    group by dataset, cohort, fold
),

scored as (
    select dataset, cohort, variant_id from balanced
    semi join cohorts using (dataset, cohort, threshold)
)

select
    examples.*,
    if(examples.fold = 11, 'test', 'cv') as split,
    examples.n_donors > 2 or examples.draw_rank <= if(examples.is_rare, sizes.n_wanted, 300) as is_sampled,
    scored.variant_id is not null as is_scored
from examples
inner join sizes using (dataset, cohort, fold)
left join scored using (dataset, cohort, variant_id)
where examples.dataset = $dataset and (is_sampled or is_scored)
