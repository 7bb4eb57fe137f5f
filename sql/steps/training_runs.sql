-- Which of `candidates` can be trained, by the size and spread of their `balanced` sets.
-- Until the models are saved, is_chosen marks each cohort's own threshold.
select
    candidates.dataset,
    candidates.cohort,
    candidates.threshold,
    count(balanced.variant_id) as n_variants,
    case
        when candidates.cohort = 'PANCAN' and any_value(types.n_types) = 1 then 'the dataset has one cancer type'
        when count(balanced.variant_id) < 100 then 'its balanced set has fewer than 100 variants'
        when count(distinct balanced.fold) filter (where balanced.fold < 11) < 3
            then 'its variants lie on too few chromosomes'
    end as reason,
    reason is null and candidates.threshold = any_value(cohorts.threshold) as is_chosen
from candidates
left join balanced using (dataset, cohort, threshold)
inner join cohorts using (dataset, cohort)
inner join (
    select dataset, count(*) as n_types from cancer_types
    group by dataset
) as types
    using (dataset)
group by candidates.dataset, candidates.cohort, candidates.threshold
