-- The AUC of each cohort's models on each cohort, from `transfer_scores`.
with keyed as (
    select (dataset, trained_on, tested_on) as key, label, score, 1 as weight from transfer_scores
)

select key[1] as dataset, key[2] as trained_on, key[3] as tested_on, n_variants, auc
from ranking_metrics('keyed')
