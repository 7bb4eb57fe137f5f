select concat(cohort_names.name, ' >', metrics.threshold) as name, metrics.model, metrics.n_variants, metrics.auc, metrics.f1
from model_metrics as metrics
inner join cohort_names using (dataset, cohort)
where metrics.split = 'cv' and metrics.balance = 'none'
order by name, metrics.model
