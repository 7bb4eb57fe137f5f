-- Every genomic change in any source, passing or not. One row per change.
--
-- Gene, consequence and protein change are those of its best transcript: MANE or canonical first,
-- then the most severe, then the first by name.
-- Most of ICGC's VCF is non-coding, and its annotation is read from the stored text only when a query asks for it.
with unread as (
    select
        records.*,
        list_min(internal.effects(
            internal.listed_entries(split_part(records.text, chr(9), 8), variant_files.annotation_tag),
            variant_files.subfields
        )) as effect
    from internal.records
    anti join internal.outranked_records using (file_id, line, part)
    inner join raw.variant_files using (file_id)
    where records.is_first_carrier and records.is_unread
)

select variant_id, chrom, pos, ref, alt, gene, consequence::varchar as consequence, protein_change, transcript
from internal.records
anti join internal.outranked_records using (file_id, line, part)
where is_first_carrier and not is_unread
union all
select
    unread.variant_id,
    unread.chrom,
    unread.pos,
    unread.ref,
    unread.alt,
    coalesce(gene_names.gene, unread.effect.gene) as gene,
    unread.effect.consequence::varchar as consequence,
    null as protein_change,
    unread.effect.transcript
from unread
left join gene_names on upper(unread.effect.gene) = gene_names.written
