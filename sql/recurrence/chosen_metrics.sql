-- `model_metrics` at the thresholds of the saved models, without the rest of the paper's curves.
select model_metrics.*
from model_metrics
semi join (
    select * from training_runs
    where is_chosen
) as chosen
    using (dataset, cohort, threshold)
