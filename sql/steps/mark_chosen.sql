-- The paper's protocol can choose another threshold than the cohort's own.
update training_runs
set is_chosen = (dataset, cohort, threshold) in (select (dataset, cohort, threshold) from saved_models)
