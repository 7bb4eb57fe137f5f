select
    cohort_names.name,
    own.model,
    own.n_variants,
    own.auc,
    arg_max(baselines.model, baselines.auc) as baseline,
    max(baselines.auc) as baseline_auc
from chosen_metrics as own
inner join internal.cohort_names using (dataset, cohort)
inner join chosen_metrics as baselines using (dataset, cohort, threshold, split, balance)
where
    split = 'cv' and balance = 'none' and $cohort in ('PANCAN', cohort)
    and own.model in ('default', 'paper') and baselines.model in ('trinucleotide', 'pentamer')
group by all
order by own.auc desc
