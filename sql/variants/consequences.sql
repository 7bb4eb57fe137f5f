-- What each variant does to each transcript that a source names. One row per variant and transcript.
--
-- Where sources disagree about a transcript, the most severe consequence is shown.
with in_vcfs as (
    select
        records.variant_id,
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
        in_vcfs.effect.transcript,
        coalesce(gene_names.gene, in_vcfs.effect.gene) as gene,
        in_vcfs.effect.consequence,
        protein_effect(in_vcfs.effect.parts, in_vcfs.subfields) as protein_change,
        in_vcfs.effect.terms
    from in_vcfs
    left join gene_names on upper(in_vcfs.effect.gene) = gene_names.written
    union all
    select variant_id, transcript, gene, consequence, protein_change, terms from records
    where is_lead and consequence is not null
)

select
    variant_id,
    transcript,
    arg_min(gene, (consequence, gene)) as gene,
    min(consequence)::varchar as consequence,
    arg_min(protein_change, (consequence, protein_change)) as protein_change,
    list_sort(list_distinct(flatten(list(list_append(terms_of(terms), consequence)))))::varchar[] as terms
from named
group by variant_id, transcript
