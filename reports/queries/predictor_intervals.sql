select predictor as name, if(balance = 'gene', 'gene-balanced', 'plain') as series, auc, auc_low, auc_high
from predictor_metrics
where benchmark = $benchmark and auc is not null
qualify dense_rank() over (order by predictor) <= 60
order by max(if(balance = 'gene', auc, 0)) over (partition by predictor) desc, predictor asc, series desc
