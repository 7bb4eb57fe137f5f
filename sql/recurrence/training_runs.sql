-- The cohorts that `train` considered. One row per dataset, cohort and threshold.
--
-- A run with a reason was left out. n_variants is the size of its balanced set.
-- materialized: table
select
    dataset,
    cohort,
    threshold,
    n_variants,
    (dataset, cohort, threshold) in (select (dataset, cohort, threshold) from internal.recurrence_models) as is_chosen,
    reason
from internal.planned_runs
