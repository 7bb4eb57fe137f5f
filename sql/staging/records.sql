-- The usable records of all variant files, under current gene symbols. One row per line, allele and carrier.
-- schema: internal
select
    records.* exclude (skip_reason, fault, source_variant)
    replace (
        coalesce(gene_names.gene, internal.gene_on(records.chrom, gene_names.on_chromosomes), records.gene) as gene
    )
from raw.records
left join gene_names on same(upper(records.gene), gene_names.written)
where records.variant_id is not null
