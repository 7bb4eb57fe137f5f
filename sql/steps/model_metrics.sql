-- Metrics of the predictions: pooled (fold -1), and their spread over folds. A score from 0.5 says recurrent.
with scored as (
    select
        (dataset, cohort, model, threshold, split, balance, unnest([-1, fold])) as key,
        *,
        is_recurrent as label
    from weighted_predictions
    where weight > 0
),

tallies as (
    select
        key,
        dataset,
        cohort,
        model,
        threshold,
        split,
        balance,
        key[7] = -1 as is_pooled,
        sum(weight * (label and score >= 0.5)::integer) as true_positive,
        sum(weight * (score >= 0.5)::integer) as called,
        sum(weight * label::integer) as positive,
        sum(weight * (label = (score >= 0.5))::integer) / sum(weight) as accuracy
    from scored
    group by all
),

measured as (
    select
        tallies.*,
        ranks.n_variants,
        ranks.auc,
        ranks.auprc,
        coalesce(tallies.true_positive / nullif(tallies.called, 0), 0) as precision,
        tallies.true_positive / nullif(tallies.positive, 0) as recall,
        2 * tallies.true_positive / nullif(tallies.called + tallies.positive, 0) as f1
    from tallies
    inner join ranking_metrics('scored') as ranks using (key)
)

select
    dataset,
    cohort,
    model,
    threshold,
    split,
    balance,
    round(any_value(columns('^(n_variants|auc|auprc|accuracy|precision|recall|f1)$')) filter (where is_pooled), 10),
    round(stddev_samp(columns('^(auc|accuracy|precision|recall|f1)$')) filter (where not is_pooled), 10) as "\1_sd"
from measured
group by dataset, cohort, model, threshold, split, balance
