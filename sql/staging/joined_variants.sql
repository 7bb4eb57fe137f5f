-- SNVs that most of their calls have together with another in the codon, with the change that they make most often.
-- One row per such variant.
-- schema: internal
-- materialized: table
-- refreshed by: position
with changes as (
    select variant_id, is_same_codon, protein_change, count(*) as n_calls from calls
    semi join (
        select variant_id from internal.paired_calls
        where is_same_codon
    ) as paired
        using (variant_id)
    where is_pass
    group by variant_id, is_same_codon, protein_change
)

select variant_id, protein_change from changes
qualify
    is_same_codon
    and row_number() over (partition by variant_id order by n_calls desc, is_same_codon asc, protein_change asc) = 1
