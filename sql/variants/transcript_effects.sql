-- `consequences` before repeats are merged. One row per record and transcript.
with in_vcfs as (
    select
        records.variant_id,
        records.file_id,
        records.sample,
        raw_files.subfields,
        unnest(record_effects(records.text, raw_files.annotation_tag, raw_files.subfields, records.allele_keys))
            as effect
    from records
    inner join raw_files using (file_id)
    where records.is_lead and raw_files.annotation_tag is not null
),

named as (
    select
        in_vcfs.variant_id,
        in_vcfs.file_id,
        in_vcfs.sample,
        in_vcfs.effect.transcript,
        coalesce(gene_names.gene, in_vcfs.effect.gene) as gene,
        in_vcfs.effect.consequence,
        protein_effect(in_vcfs.effect.parts, in_vcfs.subfields) as protein_change,
        in_vcfs.effect.terms
    from in_vcfs
    left join gene_names on upper(in_vcfs.effect.gene) = gene_names.written
    union all
    select variant_id, file_id, sample, transcript, gene, consequence, protein_change, terms from records
    where is_lead and consequence is not null
)

select
    * replace (
        if(terms = consequence::varchar, [consequence], list_append(terms_of(terms), consequence)) as terms
    )
from named
