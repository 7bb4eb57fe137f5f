-- The symbols that we know to be genes. One row per symbol.
--
-- The gene model's symbol for a gene does not count if the sources have calls in it under another.
-- schema: internal
-- materialized: table
with called as (
    select gene, chrom, min(pos) filter (where is_coding(consequence)) as pos from internal.records
    where gene is not null
    group by gene, chrom
),

renamed as (
    select uncalled.gene from (select * from coding_genes anti join called using (gene)) as uncalled
    semi join (select * from called anti join coding_genes using (gene)) as others
        on uncalled.chrom = others.chrom and others.pos between uncalled.first_pos and uncalled.last_pos
),

listed as (
    select gene from gene_names
    union distinct
    select gene from coding_genes
    union distinct
    select gene from internal.gene_proteins
    union distinct
    select gene from internal.gene_panels
)

select gene, bool_or(has_calls) as has_calls
from (
    select gene, true as has_calls from called
    union all
    select gene, false as has_calls from listed
    anti join renamed using (gene)
) as genes
where gene is not null
group by gene
