-- The symbols in the variant files that HGNC's table changes. One row per symbol as written.
-- materialized: table
select
    symbols.gene as written,
    gene_names.gene
from (
    select distinct gene from raw_records
    where exists (select 1 from gene_names)
) as symbols
inner join gene_names on upper(symbols.gene) = gene_names.written
where symbols.gene != gene_names.gene
