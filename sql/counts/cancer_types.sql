-- How many donors were profiled. One row per dataset and cancer type.
--
-- n_profiled is null where a table of counts does not say. n_unrestricted leaves out donors seen only by a panel.
-- materialized: table
with named as (
    select dataset, cancer_type from samples
    union distinct
    select dataset, cancer_type from internal.aggregated_projects
)

select named.*, sizes.n_profiled, sizes.n_unrestricted, sizes.is_inferred
from named
inner join internal.cohort_sizes as sizes on named.dataset = sizes.dataset and named.cancer_type = sizes.cohort
