-- The usable records of all variant files, with gene symbols resolved. One row per line, allele and carrier.
select
    raw_records.* exclude (skip_reason, fault, source_variant) replace (
        coalesce(renamed_genes.gene, raw_records.gene) as gene
    )
from raw_records
left join renamed_genes on same(raw_records.gene, renamed_genes.written)
where raw_records.variant_id is not null
