-- How many donors carry each protein change, by any allele. One row per dataset, cancer type, gene and change.
--
-- Donors whose call has a second SNV in the same codon really carry another change,
-- so they are counted apart, in n_same_codon.
with counted as (
    select
        dataset,
        cancer_type as cohort,
        gene,
        protein_change,
        count(distinct donor_id) as n_named,
        count(distinct donor_id) filter (where not is_same_codon) as n_alone_in_codon,
        sum(n_unnamed)::bigint as n_unnamed
    from internal.carriers
    where gene is not null and protein_change is not null
    group by dataset, cancer_type, gene, protein_change
)

select
    dataset,
    cohort as cancer_type,
    gene,
    protein_change,
    n_alone_in_codon + n_unnamed as n_donors,
    if(n_named > 0, n_named - n_alone_in_codon, null) as n_same_codon,
    n_profiled
from internal.with_profiled('counted')
