-- The coding calls in the genes of `targets`, from all datasets. One row per donor (or aggregated count) and variant.
--
-- A donor who is in several datasets counts in the first by name. `numbering` tells apart the sets of calls
-- that may number a protein differently. SNVs that share a codon count once, with the change that they make.
-- takes: targets
with first_datasets as (
    select donor_id, min(dataset) as dataset from samples
    group by donor_id
),

carried as (
    select distinct
        donor_id, cancer_type, file_id, gene, protein_consequence as consequence, protein_change,
        if(is_same_codon, null, variant_id) as variant_id,
        if(donor_id is null, line, null) as line, project, greatest(n_unnamed, 1) as n_donors
    from internal.carriers
    semi join targets using (gene)
    left join first_datasets using (donor_id)
    where
        is_coding(protein_consequence) and (protein_change is not null or is_same_codon is not true)
        and carriers.dataset = coalesce(first_datasets.dataset, carriers.dataset)
)

select
    carried.* exclude (file_id, line, project),
    concat_ws(' ', variant_files.dataset, variant_files.format, len(variant_files.columns)) as numbering
from carried
inner join raw.variant_files using (file_id)
