-- Each cohort's paper model on every cohort, fold by fold, so that no model has seen a tested chromosome.
-- One row per dataset and ordered pair of cohorts.
-- materialized: table
with keyed as (
    select (dataset, trained_on, tested_on) as key, is_recurrent as label, score, 1 as weight
    from internal.transfer_scores
    where split = 'cv'
)

select key[1] as dataset, key[2] as trained_on, key[3] as tested_on, n_variants, auc
from ranking_metrics('keyed')
