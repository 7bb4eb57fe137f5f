-- How many donors carry each variant. One row per dataset, cancer type and variant.
--
-- Donors are distinct, however many samples or transcripts show the call; only counted calls take part.
-- Alleles count as called: n_adjacent says how many of the donors have another SNV right beside it.
-- Aggregated sources add each project's own count, and cannot tell n_adjacent.
with parts as (
    select * from shared_donor_counts
    union all by name
    select dataset, cancer_type, variant_id, gene, n_donors from aggregated_counts
),

summed as (
    select
        dataset,
        cancer_type,
        variant_id,
        min(gene) as gene,
        sum(n_donors)::bigint as n_donors,
        sum(n_adjacent)::bigint as n_adjacent
    from parts
    group by dataset, cancer_type, variant_id
    union all
    select dataset, cancer_type, variant_id, gene, 1 as n_donors, is_adjacent::bigint as n_adjacent from calls
    anti join shared_variants using (variant_id)
    where is_counted
)

select
    summed.dataset,
    summed.cancer_type,
    summed.variant_id,
    summed.n_donors,
    summed.n_adjacent,
    if(
        summed.gene is null,
        cancer_types.n_profiled,
        cancer_types.n_unrestricted + coalesce(panel_coverage.n_on_panel, 0)
    ) as n_profiled
from summed
inner join cancer_types using (dataset, cancer_type)
left join panel_coverage
    on
        same(summed.dataset, panel_coverage.dataset) and same(summed.cancer_type, panel_coverage.cohort)
        and same(summed.gene, panel_coverage.gene)
