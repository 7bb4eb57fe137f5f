-- How many donors were profiled. One row per dataset and cancer type.
--
-- n_profiled is null where a table of counts does not say. n_unrestricted leaves out donors seen only by a panel.
-- materialized: table
with projects as (
    select dataset, cancer_type, max(n_profiled) as n_profiled
    from aggregated_projects
    group by dataset, cancer_type, coalesce(project, file_id::varchar)
),

parts as (
    select
        dataset,
        cancer_type,
        count(distinct donor_id) as n_profiled,
        count(distinct donor_id) filter (where panel is null) as n_unrestricted
    from samples
    group by dataset, cancer_type
    union all
    select dataset, cancer_type, n_profiled, n_profiled as n_unrestricted from projects
)

select
    dataset,
    cancer_type,
    if(bool_and(parts.n_profiled is not null), sum(parts.n_profiled), null)::bigint as n_profiled,
    if(bool_and(parts.n_profiled is not null), sum(parts.n_unrestricted), null)::bigint as n_unrestricted
from parts
group by dataset, cancer_type
