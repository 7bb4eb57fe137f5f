with residues as (
    select
        residue_of(protein_change) as residue,
        case
            when protein_consequence = 'missense_variant' then 'missense'
            when protein_consequence <= 'frameshift_variant'::so_term then 'truncating'
            else 'in-frame or other'
        end as class,
        (count(distinct donor_id) + sum(n_unnamed))::bigint as n_donors,
        min(protein_change) as example
    from internal.cohort_carriers
    where
        cohort = $cohort and dataset = $shown_dataset and gene = $shown_gene
        and is_non_silent(protein_consequence) and residue is not null
    group by all
)

select
    * exclude (example),
    case
        when row_number() over (order by n_donors desc, residue asc, class asc) <= 4 and n_donors > 2
            and n_donors >= max(n_donors) over (order by residue range between 15 preceding and 15 following)
            then concat(example[1], residue)
    end as label
from residues
order by residue, class
