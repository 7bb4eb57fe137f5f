-- The saved models; `file` is the JSON record in the project's models/. One row per model.
--
-- A recurrence model has a dataset and cohort, and a driver model a benchmark.
select * exclude (importances) from internal.recurrence_models
union all
select * exclude (importances) from internal.driver_models
