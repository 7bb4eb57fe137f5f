-- How many donors have a non-silent call in each gene. One row per dataset, cancer type and gene.
--
-- Non-silent is as in maftools: missense, nonsense, frameshift, in-frame, splice site, start or stop lost.
-- Aggregated sources are absent: their counts cannot tell whether two variants are in one donor.
with mutated as (
    select dataset, cancer_type, gene, count(distinct donor_id) as n_donors
    from sample_calls
    where is_counted and is_non_silent(consequence) and gene is not null
    group by dataset, cancer_type, gene
),

unrestricted as (
    select dataset, cancer_type, count(distinct donor_id) filter (where panel is null) as n_unrestricted
    from samples
    group by dataset, cancer_type
)

select
    mutated.dataset,
    mutated.cancer_type,
    mutated.gene,
    mutated.n_donors,
    unrestricted.n_unrestricted + coalesce(panel_coverage.n_on_panel, 0) as n_profiled
from mutated
inner join unrestricted using (dataset, cancer_type)
left join panel_coverage
    on
        same(mutated.dataset, panel_coverage.dataset) and same(mutated.cancer_type, panel_coverage.cancer_type)
        and same(mutated.gene, panel_coverage.gene)
