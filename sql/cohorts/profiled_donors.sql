-- How many named donors were profiled for each gene that is on a panel. One row per dataset, cohort and gene.
--
-- Donors with the same panels are judged together: GENIE has 200,000 donors, but few sets of panels.
-- schema: internal
-- materialized: table
with alike as (
    select dataset, cohort, panels, count(*) as n_donors from cohort_donors
    group by dataset, cohort, panels
    qualify count(panels) over (partition by dataset, cohort) > 0
)

select alike.dataset, alike.cohort, gene_panels.gene, sum(alike.n_donors)::bigint as n_donors
from alike
cross join internal.gene_panels
where internal.is_profiled(alike.panels, gene_panels.gene, gene_panels.panels)
group by alike.dataset, alike.cohort, gene_panels.gene
