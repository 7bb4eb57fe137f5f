-- Symbols that HGNC's table does not know, or gives to several genes; they stay as written.
-- One row per source and symbol. Without that table, only the dates that spreadsheets make of symbols.
with written as (
    select distinct file_id, gene, chrom from raw.records
    where variant_id is not null
    union
    select file_id, fields['gene'] as gene, null as chrom from table_rows
    where kind != 'gene_names'
)

select distinct
    files.source,
    written.gene as written,
    if(gene_names.written is null, 'unknown', 'ambiguous') as reason,
    gene_names.candidates
from written
inner join internal.files on written.file_id = files.file_id
left join gene_names on upper(written.gene) = gene_names.written
where
    written.gene is not null and gene_names.gene is null
    and internal.gene_on(written.chrom, gene_names.on_chromosomes) is null
    and (exists (select 1 from gene_names) or regexp_full_match(written.gene, '\d\d?-[A-Za-z]{3}'))
