select * from predictor_metrics
where balance = 'none'
order by benchmark asc, auc desc, predictor asc
