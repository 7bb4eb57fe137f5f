-- How many donors carry each protein change, by any allele. One row per dataset, cancer type, gene and change.
--
-- Donors whose call has a second SNV in the same codon really carry another change,
-- so they are counted apart, in n_same_codon.
with parts as (
    select
        dataset,
        cancer_type,
        gene,
        protein_change,
        count(distinct donor_id) filter (where not is_same_codon) as n_donors,
        count(distinct donor_id) - count(distinct donor_id) filter (where not is_same_codon) as n_same_codon
    from calls
    where is_counted
    group by dataset, cancer_type, gene, protein_change
    union all by name
    select dataset, cancer_type, gene, protein_change, n_donors from aggregated_counts
)

select
    parts.dataset,
    parts.cancer_type,
    parts.gene,
    parts.protein_change,
    sum(parts.n_donors)::bigint as n_donors,
    sum(parts.n_same_codon)::bigint as n_same_codon,
    any_value(cancer_types.n_unrestricted + coalesce(panel_coverage.n_on_panel, 0)) as n_profiled
from parts
inner join cancer_types using (dataset, cancer_type)
left join panel_coverage
    on
        same(parts.dataset, panel_coverage.dataset) and same(parts.cancer_type, panel_coverage.cohort)
        and same(parts.gene, panel_coverage.gene)
where parts.gene is not null and parts.protein_change is not null
group by parts.dataset, parts.cancer_type, parts.gene, parts.protein_change
