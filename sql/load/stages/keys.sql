-- Settle a keyed row's keys. A row whose allele is absent or cannot be placed goes on by its protein change.
with judged as (
    select
        *,
        coalesce(
            skip_reason, case when build != settings().warehouse_build then 'on ' || build || ', with no chain' end
        ) as allele_reason,
        protein_changes[1] is not null and coalesce(gene, uniprot) is not null as has_protein_key
    from previous
)

select
    file_id,
    line,
    text,
    cells,
    fields,
    predictor,
    uniprot,
    gene,
    protein_changes,
    case when allele_reason is null and fault is null then variant_key(chrom, pos, ref, alt) end as variant_id,
    case
        when
            allele_reason in ('blank line', 'comment', 'a row of totals', 'repeated header', 'not a row of the table')
            then allele_reason
        when has_protein_key or fault is not null or settings().format = 'cgi' then null
        when allele_reason = 'no allele' then 'neither an allele nor a gene and protein change'
        else allele_reason
    end as skip_reason,
    fault
from judged
