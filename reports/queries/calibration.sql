select
    model, round(avg(score), 3) as predicted, round(avg(is_recurrent::integer), 3) as observed, count(*) as n_variants
from model_predictions
semi join saved_models using (dataset, cohort, model, threshold)
where split = 'cv' and $cohort in ('PANCAN', cohort)
group by model, least(floor(score * 10), 9)
having count(*) >= 10
order by model, predicted
