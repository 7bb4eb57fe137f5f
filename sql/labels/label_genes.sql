-- For labels that give an allele and no gene, the gene and protein change that the variant files give it.
-- One row per such allele.
-- schema: internal
-- materialized: table
with unnamed as (
    select variant_id from table_rows
    where kind = 'labels' and gene is null and variant_id is not null
),

best as (
    select variant_id, arg_min((gene, protein_change), (consequence, gene, protein_change)) as change
    from internal.named_records
    semi join unnamed using (variant_id)
    where gene is not null
    group by variant_id
)

select variant_id, change[1] as gene, change[2] as protein_change
from best
