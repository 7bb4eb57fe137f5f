-- The five best predictors and the gene-only one, each thinned to about 100 points.
with shown as (
    select predictor from predictor_metrics
    where benchmark = $benchmark and balance = 'none' and predictor != 'dummy'
    qualify row_number() over (order by predictor = 'dummy_log_odds' desc, auc desc, predictor asc) <= 6
),

steps as (
    select
        predictor,
        score,
        sum(count_if(is_driver)) over from_top as n_true,
        sum(count_if(not is_driver)) over from_top as n_false
    from internal.scored_labels
    semi join shown using (predictor)
    where benchmark = $benchmark
    group by predictor, score
    window from_top as (partition by predictor order by score desc)
),

rates as (
    select
        predictor,
        n_false / max(n_false) over (partition by predictor) as false_positive_rate,
        n_true / max(n_true) over (partition by predictor) as recall,
        n_true / (n_true + n_false) as precision
    from steps
    union all
    select predictor, 0, 0, null from shown
)

select predictor, round(columns(* exclude (predictor)), 4) from rates
qualify row_number()
        over (
            partition by predictor, ceil(50 * (false_positive_rate + recall))
            order by recall desc, false_positive_rate desc
        )
    = 1
order by predictor, recall, false_positive_rate
