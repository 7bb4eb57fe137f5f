-- The loaded protein domains, numbered as `proteins` is. One row per gene and domain.
select
    coalesce(gene_names.gene, table_rows.fields['gene']) as gene,
    table_rows.fields['domain'] as domain,
    internal.whole_number(table_rows.fields['start']) as first_residue,
    internal.whole_number(table_rows.fields['end']) as last_residue
from table_rows
left join gene_names on upper(table_rows.fields['gene']) = gene_names.written
where table_rows.kind = 'domains'
