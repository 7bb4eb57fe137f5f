-- The loaded gene lists, such as known drivers. One row per list (named by its source) and gene.
select
    table_rows.source as gene_list,
    coalesce(gene_names.gene, table_rows.fields['gene']) as gene,
    string_agg(distinct table_rows.fields['role'], ', ' order by table_rows.fields['role']) as role
from table_rows
left join gene_names on upper(table_rows.fields['gene']) = gene_names.written
where table_rows.kind = 'genes' and table_rows.fields['gene'] is not null
group by all
