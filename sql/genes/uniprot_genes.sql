-- The gene of each UniProt accession, from `proteins`, HGNC's table and humsavar. One row per accession.
-- schema: internal
-- materialized: table
with named as (
    select accession, gene from raw.proteins
    union all
    select unnest(string_split(fields['uniprot_ids'], '|')) as accession, fields['gene'] as gene from table_rows
    where kind = 'gene_names'
    union all
    select fields['uniprot'] as accession, gene from table_rows
    where kind = 'labels' and gene != '-'
)

select named.accession, min(coalesce(gene_names.gene, named.gene)) as gene
from named
left join gene_names on upper(named.gene) = gene_names.written
where named.accession is not null and named.gene is not null
group by named.accession
