-- The rows of a file that is to be scored. One row per line and allele.
--
-- `problem` says why a row holds no usable variant, and consequence_problem why it is no missense change.
with alleles as (
    select
        raw_records.file_id,
        raw_records.line,
        raw_records.part,
        raw_records.variant_id,
        raw_records.chrom,
        raw_records.pos,
        raw_records.ref,
        raw_records.alt,
        coalesce(renamed_genes.gene, raw_records.gene) as gene,
        raw_records.protein_change,
        coalesce(
            raw_records.skip_reason, if(raw_records.is_ref_mismatch, 'the reference allele is not the genome''s', null)
        ) as problem,
        case
            when raw_records.consequence is null and not raw_records.is_deferred then 'no coding annotation'
            when not same(raw_records.consequence, 'missense_variant') then 'not missense'
        end as consequence_problem
    from raw_records
    left join renamed_genes on same(raw_records.gene, renamed_genes.written)
    where raw_records.is_lead
    union all by name
    select
        raw_rows.file_id,
        raw_rows.line,
        1 as part,
        coalesce(gene_names.gene, raw_rows.gene) as gene,
        raw_rows.protein_changes[1] as protein_change,
        raw_rows.skip_reason as problem,
        if(is_missense_change(protein_change), null, 'not missense') as consequence_problem
    from raw_rows
    semi join (
        select * from raw_files
        where kind = 'variant_genes'
    ) as own
        using (file_id)
    left join gene_names on upper(raw_rows.gene) = gene_names.written
)

select * from alleles
where coalesce(problem, '') not in ('blank line', 'comment', 'a row of totals', 'repeated header')
