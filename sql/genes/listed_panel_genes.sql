-- The genes of the panels whose lists are loaded. One row per panel and gene.
-- schema: internal
-- materialized: table
with cbioportal as (
    select
        coalesce(
            min(nullif(regexp_extract(fields['text'], '^stable_id:\s*(\S+)', 1), '')), any_value(source)
        ) as panel,
        max(regexp_extract(fields['text'], '^gene_list:\s*(.*\S)', 1)) as genes
    from table_rows
    where format = 'cbioportal_panel'
    group by file_id
),

written as (
    select panel, unnest(string_split_regex(genes, '[\s,]+')) as gene from cbioportal
    union all
    select coalesce(fields['panel'], source) as panel, fields['gene'] as gene from table_rows
    where kind in ('panels', 'genes') and fields['gene'] is not null
),

-- A symbol that several genes have had means what it does in the calls.
called as (
    select distinct gene_names.written, internal.gene_on(records.chrom, gene_names.on_chromosomes) as gene
    from raw.records
    inner join gene_names on upper(records.gene) = gene_names.written
    where gene_names.gene is null and gene_names.written in (select upper(written.gene) from written)
)

select distinct
    written.panel,
    coalesce(gene_names.gene, called.gene, written.gene) as gene
from written
left join gene_names on upper(written.gene) = gene_names.written
left join called on upper(written.gene) = called.written
