-- What each record says of each transcript; `consequences` merges these. One row per record and transcript.
-- schema: internal
with annotated as (
    select
        records.variant_id,
        records.file_id,
        records.sample,
        variant_files.subfields,
        records.allele_keys,
        split_part(records.text, chr(9), 8) as info,
        variant_files.annotation_tag as tag
    from internal.records
    inner join raw.variant_files using (file_id)
    where records.is_first_carrier and variant_files.annotation_tag is not null
),

split as (
    select *, internal.annotation_entries(info, tag, subfields.layout, allele_keys[1]::integer) as entries
    from annotated
),

in_vcfs as (
    select
        variant_id, file_id, sample, subfields,
        unnest(internal.effects(internal.own_entries(entries, subfields, allele_keys), subfields)) as effect
    from split
),

touching as (
    select
        records.variant_id,
        records.file_id,
        records.sample,
        records.transcript as own_transcript,
        records.pos,
        records.ref,
        records.alt,
        unnest(internal.touched_exons(coding_bins.exons, records.pos, records.ref)) as exon
    from internal.records
    inner join internal.coding_bins on records.chrom = coding_bins.chrom and records.pos // 1024 = coding_bins.bin
    where records.is_first_carrier and records.is_annotated_here
),

in_gene_model as (
    select variant_id, file_id, sample, effect from internal.with_coding_effect('touching')
    where effect.consequence is not null and effect.transcript != own_transcript
),

named as (
    select
        in_gene_model.variant_id,
        in_gene_model.file_id,
        in_gene_model.sample,
        in_gene_model.effect.transcript,
        coalesce(gene_names.gene, in_gene_model.effect.gene) as gene,
        in_gene_model.effect.consequence,
        in_gene_model.effect.protein_change,
        null as terms
    from in_gene_model
    left join gene_names on upper(in_gene_model.effect.gene) = gene_names.written
    union all
    select
        in_vcfs.variant_id,
        in_vcfs.file_id,
        in_vcfs.sample,
        in_vcfs.effect.transcript,
        coalesce(gene_names.gene, in_vcfs.effect.gene) as gene,
        in_vcfs.effect.consequence,
        internal.protein_effect(in_vcfs.effect.parts, in_vcfs.subfields) as protein_change,
        in_vcfs.effect.terms
    from in_vcfs
    left join gene_names on upper(in_vcfs.effect.gene) = gene_names.written
    union all
    select variant_id, file_id, sample, transcript, gene, consequence, protein_change, terms from internal.records
    where is_first_carrier and consequence is not null
)

select
    * replace (
        if(
            coalesce(terms = consequence::varchar, true),
            [consequence],
            list_append(internal.terms_of(terms), consequence)
        )
            as terms
    )
from named
