-- Two predictors on the variants that both score, under the same resamples of genes.
-- One row per benchmark, pair and balance: each predictor against the best, and any pair that was asked for.
-- materialized: table
with keyed as (
    select (benchmark, predictor, other_predictor, balance, is_asked, sign) as key, label, score, weight
    from internal.paired_scores
),

estimates as (
    select
        key[1] as benchmark,
        key[2] as predictor,
        key[3] as other_predictor,
        key[4] as balance,
        key[5] as is_asked,
        max(n_variants) as n_variants,
        any_value(ranks.auc) filter (where key[6] = 1) as auc,
        any_value(ranks.auc) filter (where key[6] = -1) as other_auc,
        sum(key[6] * ranks.auc) as difference
    from ranking_metrics('keyed') as ranks
    where ranks.auc is not null
    group by all
)

select * from estimates
left join internal.comparison_intervals using (benchmark, predictor, other_predictor, balance)
