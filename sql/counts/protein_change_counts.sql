-- How many donors carry each protein change, by any allele. One row per dataset, cancer type, gene and change.
--
-- n_same_codon says how many of the named donors have it as two or three SNVs in one codon.
with counted as (
    select
        dataset,
        cancer_type as cohort,
        gene,
        protein_change,
        (count(distinct donor_id) + sum(n_unnamed))::bigint as n_donors,
        if(count(donor_id) > 0, count(distinct donor_id) filter (where is_same_codon), null) as n_same_codon
    from internal.carriers
    where gene is not null and protein_change is not null
    group by dataset, cancer_type, gene, protein_change
)

select dataset, cohort as cancer_type, gene, protein_change, n_donors, n_same_codon, n_profiled
from internal.with_profiled('counted')
