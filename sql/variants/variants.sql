-- Every genomic change in any source, passing or not. One row per change.
--
-- Gene, consequence and protein change are those of its best transcript: MANE or canonical first,
-- then the most severe, then the first by name. Non-coding VCF annotation is read here, on demand.
with best as not materialized (
    select * from records
    anti join (
        select * from superseded_records
        where is_repeat
    ) as repeats
        using (file_id, line, part)
    where is_lead
),

deferred as (
    select
        best.variant_id,
        best.chrom,
        best.pos,
        best.ref,
        best.alt,
        list_min(record_effects(best.text, raw_files.annotation_tag, raw_files.subfields, best.allele_keys)) as effect
    from best
    inner join raw_files using (file_id)
    where best.is_deferred
)

select variant_id, chrom, pos, ref, alt, gene, consequence::varchar as consequence, protein_change, transcript
from best
where not is_deferred
union all
select
    deferred.variant_id,
    deferred.chrom,
    deferred.pos,
    deferred.ref,
    deferred.alt,
    coalesce(gene_names.gene, deferred.effect.gene) as gene,
    deferred.effect.consequence::varchar as consequence,
    null as protein_change,
    deferred.effect.transcript
from deferred
left join gene_names on upper(deferred.effect.gene) = gene_names.written
