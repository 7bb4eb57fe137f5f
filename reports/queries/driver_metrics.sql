select *, format('{:.3f} to {:.3f}', auc_low, auc_high) as interval
from predictor_metrics
semi join saved_models using (benchmark)
where balance = 'gene' and (starts_with(predictor, 'somaticsql') or predictor = 'dummy_log_odds')
order by benchmark asc, auc desc
