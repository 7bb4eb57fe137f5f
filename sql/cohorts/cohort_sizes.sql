-- How many donors each cohort has. One row per dataset and cohort.
--
-- Aggregated sources add their projects' sizes as n_unnamed. If one of them does not state it, the totals are null.
-- n_unrestricted leaves out the donors who were seen only by a panel.
-- schema: internal
-- materialized: table
with parts as (
    select
        dataset,
        cohort,
        count(*) as n_named,
        count(panels) as n_by_panel,
        0 as n_unnamed,
        bool_or(list_has_any(panels, (
            select list(panel) from panels as known
            where known.is_inferred
        ))) as is_inferred
    from cohort_donors
    group by dataset, cohort
    union all
    select dataset, unnest(internal.usual_cohorts(cancer_type)) as cohort, 0, 0, max(n_profiled), false
    from internal.aggregated_projects
    group by dataset, cancer_type, coalesce(project, file_id::varchar)
),

summed as (
    select
        dataset,
        cohort,
        sum(n_named)::bigint as n_named,
        sum(n_by_panel)::bigint as n_by_panel,
        if(bool_and(parts.n_unnamed is not null), sum(parts.n_unnamed), null)::bigint as n_unnamed,
        coalesce(bool_or(is_inferred), false) as is_inferred
    from parts
    group by dataset, cohort
)

select *, n_named + n_unnamed as n_profiled, n_named + n_unnamed - n_by_panel as n_unrestricted
from summed
