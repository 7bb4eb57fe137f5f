-- Residues at which three donors or more have a missense change or an in-frame indel.
-- One row per dataset, cohort, gene and residue.
with counted as (
    select
        dataset,
        cohort,
        gene,
        residue_of(protein_change) as residue,
        (count(distinct donor_id) + sum(n_unnamed))::bigint as n_donors,
        list(protein_change) as changes
    from internal.cohort_carriers
    where
        protein_consequence between 'inframe_insertion'::so_term and 'protein_altering_variant'::so_term
        and gene is not null and residue is not null
    group by dataset, cohort, gene, residue
    having n_donors >= 3
)

select dataset, cohort, gene, residue, n_donors, list_sort(list_distinct(changes)) as protein_changes, n_profiled
from internal.with_profiled('counted')
