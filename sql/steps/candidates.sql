-- The thresholds to train at. The paper tries 1 to 9 for each cancer type, unless the project sets one.
select dataset, cohort, threshold from cohorts
union distinct
select cohorts.dataset, cohorts.cohort, tried.threshold::integer
from cohorts
anti join thresholds on lower(cohorts.cohort) = lower(thresholds.cohort)
cross join range(1, 10) as tried (threshold)
where $is_paper and cohorts.cohort != 'PANCAN'
