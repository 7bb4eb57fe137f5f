select
    concat(cohort_names.name, ' >', metrics.threshold, ' ', metrics.model) as name,
    if(metrics.balance = 'none', 'plain', 'within ' || metrics.balance) as series,
    metrics.n_variants,
    metrics.auc,
    metrics.auc_low,
    metrics.auc_high
from chosen_metrics as metrics
inner join internal.cohort_names using (dataset, cohort)
where metrics.split = 'cv'
    and metrics.model in ('default', 'paper')
    and metrics.n_variants >= 60
    and $cohort in ('PANCAN', cohort)
order by name, series
