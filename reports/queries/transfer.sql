select trained_on as name, tested_on as cohort, auc as value from transfer_metrics
where dataset = (select min(dataset) from transfer_metrics) and $cohort in ('PANCAN', trained_on, tested_on)
order by all
