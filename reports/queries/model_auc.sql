select
    concat(cohort_names.name, ' >', metrics.threshold) as name,
    metrics.model as series,
    metrics.n_variants,
    metrics.auc,
    metrics.auc_low,
    metrics.auc_high
from chosen_metrics as metrics
inner join internal.cohort_names using (dataset, cohort)
where metrics.split = 'cv' and metrics.balance = 'none' and $cohort in ('PANCAN', cohort)
order by max(metrics.auc) over (partition by dataset, cohort, metrics.threshold) desc, name asc, series asc
