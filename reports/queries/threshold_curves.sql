select cohort_names.name, metrics.threshold, metrics.model, metrics.n_variants, metrics.f1, metrics.auc
from model_metrics as metrics
inner join internal.cohort_names using (dataset, cohort)
where metrics.split = 'cv' and metrics.balance = 'none' and metrics.model != 'default' and $cohort in ('PANCAN', cohort)
qualify count(distinct metrics.threshold) over (partition by cohort_names.name) > 1
order by all
