-- `targets`, each with its place on the gene's protein. One row per target.
--
-- A label has the place that `isoform_sites` gives it. Any other target is placed on its own, so that its score does
-- not depend on what else is asked: where the warehouse has placed the same allele and change, else at Swiss-Prot's
-- number if the residue fits there, else by the gene's most common shift that fits.
-- A target that fits nowhere keeps its own number, so that being unplaced says nothing of its source.
-- takes: targets, protein_calls, isoform_sites
with numbered as (
    select *, residue_of(protein_change) as residue, left(protein_change, 1) as wild_type from targets
),

of_labels as (
    select numbered.number, sites.place from numbered
    inner join isoform_sites as sites using (gene, residue, wild_type)
    where numbered.is_label and sites.numbering = 'labels'
),

of_alleles as (
    select numbered.number, min(sites.place) as place from numbered
    inner join protein_calls using (gene, variant_id, protein_change)
    -- As an inner join, DuckDB would first pair every call of a gene with every site of it.
    left join isoform_sites as sites using (gene, numbering, residue, wild_type)
    where not numbered.is_label
    group by numbered.number
),

shifts as (
    select gene, place - residue as shift, count(*) as n_sites from isoform_sites
    where place != residue
    group by gene, shift
    union all
    select distinct gene, 0 as shift, 0 as n_sites from numbered
    union all
    select distinct written as gene, usual.swissprot.shift - unnest(list_append(usual.shifts, 0)) as shift, 0 as n_sites
    from raw.usual_numbering
),

by_fit as (
    select
        numbered.number,
        arg_max(
            numbered.residue + shifts.shift,
            (
                shifts.shift = if(numbered.residue + known.shift >= known.from_residue, known.shift, 0),
                shifts.n_sites, shifts.shift
            )
        ) as place
    from numbered
    inner join shifts using (gene)
    left join internal.swissprot_shifts as known using (gene)
    left join internal.gene_proteins using (gene)
    where not numbered.is_label
        and internal.has_residue(gene_proteins.sequence, numbered.residue + shifts.shift, numbered.wild_type)
    group by numbered.number
)

select
    numbered.* exclude (residue, is_label),
    right(numbered.protein_change, 1) as mutant,
    coalesce(of_labels.place, of_alleles.place, by_fit.place, numbered.residue) as place,
    coalesce(of_labels.place, of_alleles.place, by_fit.place) is not null as is_placed
from numbered
left join of_labels using (number)
left join of_alleles using (number)
left join by_fit using (number)
