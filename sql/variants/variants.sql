-- Every genomic change in any source, passing or not. One row per change.
--
-- Gene, consequence and protein change are those of its best transcript: MANE or canonical first,
-- then the most severe, then the first by name. An SNV that most calls have with another in its codon shows the change
-- that the two make.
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

select
    records.variant_id,
    records.chrom,
    records.pos,
    records.ref,
    records.alt,
    records.gene,
    records.consequence::varchar as consequence,
    if(joined.variant_id is null, records.protein_change, joined.protein_change) as protein_change,
    records.transcript,
    records.source_protein_change
from internal.named_records as records
anti join internal.outranked_records using (file_id, line, part)
left join internal.joined_variants as joined on same(records.variant_id, joined.variant_id)
where records.is_first_carrier and not records.is_unread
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
    unread.effect.transcript,
    null as source_protein_change
from unread
left join gene_names on upper(unread.effect.gene) = gene_names.written
