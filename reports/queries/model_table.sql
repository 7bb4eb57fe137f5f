select
    cohort_names.name,
    metrics.threshold,
    metrics.model,
    metrics.split,
    metrics.n_variants,
    concat(format('{:.2f}', metrics.accuracy), format(' ± {:.2f}', metrics.accuracy_sd)) as accuracy,
    concat(format('{:.2f}', metrics.precision), format(' ± {:.2f}', metrics.precision_sd)) as precision,
    concat(format('{:.2f}', metrics.recall), format(' ± {:.2f}', metrics.recall_sd)) as recall,
    concat(format('{:.2f}', metrics.f1), format(' ± {:.2f}', metrics.f1_sd)) as f1,
    concat(format('{:.2f}', metrics.auc), format(' ± {:.2f}', metrics.auc_sd)) as auc
from chosen_metrics as metrics
inner join internal.cohort_names using (dataset, cohort)
where metrics.balance = 'none' and (metrics.split in ('cv', 'test')) != $is_outside and $cohort in ('PANCAN', cohort)
order by cohort_names.name, metrics.threshold, metrics.split, metrics.model
