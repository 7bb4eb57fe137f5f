-- How many donors carry each variant. One row per dataset, cancer type and variant.
--
-- A donor counts once, however many samples or transcripts show the call. Aggregated sources add their own counts.
-- Alleles count as called: n_adjacent says how many of the named donors have another SNV right beside it.
with counted as (
    select
        dataset,
        cancer_type as cohort,
        variant_id,
        min(gene) as gene,
        (count(distinct donor_id) + sum(n_unnamed))::bigint as n_donors,
        if(count(donor_id) > 0, count(distinct donor_id) filter (where is_adjacent), null) as n_adjacent
    from internal.carriers
    group by dataset, cancer_type, variant_id
)

select dataset, cohort as cancer_type, variant_id, n_donors, n_adjacent, n_profiled
from internal.with_profiled('counted')
