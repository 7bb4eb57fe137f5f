-- The coding calls of all datasets, each donor once. One row per donor (or aggregated count) and variant.
--
-- A donor who is in several datasets counts in the first by name. `numbering` tells apart the sets of calls
-- that may number a protein differently. SNVs that share a codon with another are left out: their change is wrong.
with homes as (
    select donor_id, min(dataset) as dataset from samples
    group by donor_id
),

carried as (
    select distinct
        calls.donor_id, calls.cancer_type, calls.variant_id, calls.file_id, calls.gene,
        calls.consequence::so_term as consequence, calls.protein_change, 1 as n_donors
    from calls
    semi join homes using (dataset, donor_id)
    where calls.is_counted and not calls.is_same_codon and is_coding(calls.consequence)
    union all
    select null, cancer_type, variant_id, file_id, gene, consequence, protein_change, n_donors from aggregated_counts
    where is_coding(consequence)
)

select
    carried.* exclude (file_id),
    concat_ws(' ', raw_files.dataset, raw_files.format, len(raw_files.columns)) as numbering
from carried
inner join raw_files using (file_id)
