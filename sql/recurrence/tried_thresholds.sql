-- The thresholds to train at. One row per dataset, cohort and threshold.
--
-- That is the cohort's own. The paper's protocol also tries 1 to 9 for each cancer type, unless the project sets one.
-- schema: internal
select dataset, cohort, threshold from cohorts
union distinct
select cohorts.dataset, cohorts.cohort, tried.threshold::integer
from cohorts
anti join thresholds on lower(cohorts.cohort) = lower(thresholds.cohort)
cross join range(1, 10) as tried (threshold)
where cohorts.cohort != 'PANCAN' and (select protocol from raw.training_settings) = 'paper'
