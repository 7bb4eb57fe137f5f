-- A short name for each cohort, with its dataset where there are several. One row per dataset and cohort.
select
    dataset,
    cohort,
    if(count(distinct dataset) over () > 1, concat(cohort, ' (', dataset, ')'), cohort) as name
from cohorts
