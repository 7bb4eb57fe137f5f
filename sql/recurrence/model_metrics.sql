-- How well each model and baseline tells recurrent variants from rare ones.
-- One row per dataset, cohort, model, threshold, split and balance.
--
-- Figures pool the split's predictions; each _sd is the spread over folds. Recurrent is the positive class,
-- and a score from 0.5 says recurrent. Intervals hold 95% of resamples of whole genes.
-- materialized: table
with scored as (
    select
        -- Each prediction is measured twice: with all folds pooled, as fold -1, and within its own.
        (dataset, cohort, model, threshold, split, balance, unnest([-1, fold])) as key,
        *,
        is_recurrent as label
    from internal.weighted_predictions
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
),

pooled as (
    select * from measured
    where is_pooled
),

spread as (
    select
        dataset, cohort, model, threshold, split, balance,
        round(stddev_samp(columns('^(auc|accuracy|precision|recall|f1)$')), 10)
    from measured
    where not is_pooled
    group by dataset, cohort, model, threshold, split, balance
)

select
    dataset,
    cohort,
    model,
    threshold,
    split,
    balance,
    pooled.n_variants,
    round(pooled.auc, 10) as auc,
    intervals.auc_low,
    intervals.auc_high,
    spread.auc as auc_sd,
    round(pooled.auprc, 10) as auprc,
    intervals.auprc_low,
    intervals.auprc_high,
    round(pooled.accuracy, 10) as accuracy,
    spread.accuracy as accuracy_sd,
    round(pooled.precision, 10) as precision,
    spread.precision as precision_sd,
    round(pooled.recall, 10) as recall,
    spread.recall as recall_sd,
    round(pooled.f1, 10) as f1,
    spread.f1 as f1_sd
from pooled
inner join spread using (dataset, cohort, model, threshold, split, balance)
left join internal.model_intervals as intervals using (dataset, cohort, model, threshold, split, balance)
