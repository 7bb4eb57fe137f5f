-- The balanced sets that are large enough to train on. One row per dataset, cohort, threshold and variant.
-- schema: internal
select balanced_sets.*, planned_runs.is_own_threshold
from internal.balanced_sets
inner join internal.planned_runs using (dataset, cohort, threshold)
where planned_runs.reason is null
