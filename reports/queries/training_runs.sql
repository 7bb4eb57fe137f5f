select dataset, cohort, threshold, n_variants, coalesce(reason, 'trained') as outcome from training_runs
where $cohort in ('PANCAN', cohort)
window own as (partition by dataset, cohort)
qualify is_chosen or (not bool_or(is_chosen) over own and threshold = min(threshold) over own)
order by reason is not null, dataset, cohort
