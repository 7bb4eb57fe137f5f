-- A short name for each cohort, with its dataset where there are several, and its rank by size.
-- One row per dataset and cohort.
-- schema: internal
select
    dataset,
    cohort,
    if(count(distinct dataset) over () > 1, concat(cohort, ' (', dataset, ')'), cohort) as name,
    n_variants,
    row_number() over (order by n_variants desc, dataset asc, cohort asc) as size_rank
from cohorts
