-- Each feature's share of a saved model's importance. One row per model and feature that it uses.
--
-- That is total gain or, for the default recurrence models, the mean size of its SHAP values in the cohort.
select model, dataset, cohort, benchmark, unnest(importances, recursive := true)
from (
    select * from internal.recurrence_models
    union all
    select * from internal.driver_models
) as models
