-- The rows of a file that is to be scored. One row per line and allele.
--
-- `problem` says why a row holds no usable variant, and consequence_problem why it is no missense change.
-- takes: nothing
with alleles as (
    select
        records.file_id,
        records.line,
        records.part,
        records.variant_id,
        records.chrom,
        records.pos,
        records.ref,
        records.alt,
        coalesce(gene_names.gene, internal.gene_on(records.chrom, gene_names.on_chromosomes), records.gene) as gene,
        records.protein_change,
        coalesce(
            records.skip_reason, if(records.is_ref_mismatch, 'the reference allele is not the genome''s', null)
        ) as problem,
        case
            when records.consequence is null and not records.is_unread then 'no coding annotation'
            when not same(records.consequence, 'missense_variant') then 'not missense'
        end as consequence_problem
    from raw.records
    left join gene_names on upper(records.gene) = gene_names.written
    where records.is_first_carrier
    union all by name
    select
        table_lines.file_id,
        table_lines.line,
        1 as part,
        coalesce(gene_names.gene, table_lines.gene) as gene,
        table_lines.protein_changes[1] as protein_change,
        table_lines.skip_reason as problem,
        if(is_missense_change(protein_change), null, 'not missense') as consequence_problem
    from raw.table_lines
    semi join (
        select * from raw.table_files
        where kind = 'variant_genes'
    ) as own
        using (file_id)
    left join gene_names on upper(table_lines.gene) = gene_names.written
)

select * from alleles
where coalesce(problem, '') not in ('blank line', 'comment', 'a row of totals', 'repeated header')
order by line, part
