select
    format('{} >{} {} (n = {:,})', cohort_names.name, metrics.threshold, metrics.model, metrics.n_variants) as name,
    unnest(['accuracy', 'precision', 'recall', 'F1', 'AUC']) as measure,
    unnest([metrics.accuracy, metrics.precision, metrics.recall, metrics.f1, metrics.auc]) as value
from chosen_metrics as metrics
inner join internal.cohort_names using (dataset, cohort)
where metrics.split = 'cv'
    and metrics.balance = 'none'
    and metrics.model in ('default', 'paper')
    and $cohort in ('PANCAN', cohort)
order by metrics.n_variants desc, name asc
