-- How many donors have a non-silent call in each gene. One row per dataset, cohort and gene.
--
-- Non-silent is as in maftools: missense, nonsense, frameshift, in-frame, splice site, start or stop lost.
-- Aggregated sources are absent: their counts cannot tell whether two variants are in one donor.
with mutated as (
    select dataset, cohort, gene, count(distinct donor_id) as n_donors
    from cohort_calls
    where is_non_silent(consequence) and gene is not null
    group by dataset, cohort, gene
)

select dataset, cohort, gene, n_donors, n_named_profiled as n_profiled, is_inferred
from internal.with_profiled('mutated')
