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
)

select distinct
    written.panel,
    coalesce(gene_names.gene, written.gene) as gene
from written
left join gene_names on upper(written.gene) = gene_names.written
