-- Which cohorts can be trained, by the size and spread of their balanced sets.
-- One row per dataset, cohort and tried threshold. A run with a reason is left out.
--
-- base_rate is the share of recurrent variants among all the cohort's rare and recurrent ones.
-- schema: internal
-- materialized: table
with sets as (
    select
        dataset, cohort, threshold, count(*) as n_variants, count(distinct fold) filter (where split = 'cv') as n_folds
    from internal.balanced_sets
    group by dataset, cohort, threshold
),

rates as (
    select
        dataset,
        cohort,
        threshold,
        sum(n_variants) filter (where internal.is_recurrent(n_donors, threshold)) / sum(n_variants) as base_rate
    from internal.tried_thresholds
    inner join internal.recurrence_histogram using (dataset, cohort)
    where internal.is_rare(n_donors) or internal.is_recurrent(n_donors, threshold)
    group by dataset, cohort, threshold
),

types as (
    select dataset, count(*) as n_types from cancer_types
    group by dataset
)

select
    tried.*,
    coalesce(sets.n_variants, 0) as n_variants,
    rates.base_rate,
    tried.threshold = cohorts.threshold as is_own_threshold,
    case
        when cohort = 'PANCAN' and types.n_types = 1 then 'the dataset has one cancer type'
        when coalesce(sets.n_variants, 0) < 100 then 'its balanced set has fewer than 100 variants'
        when sets.n_folds < 3 then 'its variants lie on too few chromosomes'
    end as reason
from internal.tried_thresholds as tried
left join sets using (dataset, cohort, threshold)
left join rates using (dataset, cohort, threshold)
inner join cohorts using (dataset, cohort)
inner join types using (dataset)
