-- The drop is from the predictor's plain AUC on its widest benchmark, as in the paper.
with widest as (
    select predictor, arg_max(auc, (n_variants, benchmark)) as widest_auc from predictor_metrics
    where balance = 'none'
    group by predictor
)

select
    metrics.*,
    format('{:.3f} to {:.3f}', metrics.auc_low, metrics.auc_high) as interval,
    widest.widest_auc - metrics.auc as drop_from_widest
from predictor_metrics as metrics
inner join widest using (predictor)
where metrics.benchmark = $benchmark and metrics.balance = $balance and metrics.auc is not null
order by metrics.auc desc, predictor asc
