-- `records`, each under its allele's one name. One row per record.
--
-- Features are read from `records` instead: only an allele that is seen twice can take another source's name.
-- schema: internal
select
    records.* replace (
        coalesce(records.gene, renamed.gene) as gene,
        coalesce(renamed.consequence, records.consequence) as consequence,
        coalesce(renamed.protein_change, records.protein_change) as protein_change
    )
from internal.records
left join internal.renamed_records as renamed using (file_id, line, part)
