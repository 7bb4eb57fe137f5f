-- Annotate each variant on its gene's main transcript in the gene model.
--
-- A source that calls it coding keeps its gene, and the model names the change. A source that calls it non-coding may
-- have used a poor transcript, so the model decides. With no annotation at all, other transcripts serve too.
-- model_change is '' where the model leaves the variant no name.
with near as (
    select
        previous.*,
        case
            when not previous.is_unread and previous.skip_reason is null and previous.fault is null
                and previous.is_ref_mismatch is not true and previous.build = settings().warehouse_build
                then touched_exons(coding_bins.exons, previous.pos, previous.ref)
        end as exons
    from previous
    left join internal.coding_bins on previous.chrom = coding_bins.chrom and previous.pos // 1024 = coding_bins.bin
),

chosen as (
    select
        * exclude (exons),
        exons[case
            when len(exons) > 1 and gene is not null
                then coalesce(
                        list_position(list_transform(exons, lambda own: own.is_main and own.gene = gene), true), 1
                    )
            else 1
        end] as exon
    from near
),

judged as (
    select
        annotated.*,
        case
            when effect.consequence is null then false
            when consequence is null then true
            when not exon.is_main or effect.consequence in ('coding_sequence_variant', 'splice_region_variant')
                then false
            when not is_coding(consequence) or gene is null or gene = effect.gene then true
            -- The same change under another symbol, such as a former one.
            when protein_change is null then is_non_silent(consequence) = is_non_silent(effect.consequence)
            else consequence = effect.consequence and residue_pair(protein_change) = residue_pair(effect.protein_change)
        end as is_taken,
        -- A source that shows its codons or its place on the protein, and numbers as the model does, is right.
        is_taken and is_whole_name(protein_change) is true and gene is not null and coalesce(
            effect.residue
            = case
                when not is_snv(ref, alt) then source_residue when codons is not null then residue_of(protein_change)
            end,
            false
        ) as is_confirmed,
        -- Sources also know of splice sites beside untranslated exons, and tell more kinds of indel apart.
        is_taken and not is_confirmed and (
            consequence is null or not is_non_silent(consequence) or is_on_doubtful_transcript
            or (is_snv(ref, alt) and consequence > 'splice_site_variant'::so_term)
            or (
                is_indel_term(consequence) and is_indel_term(effect.consequence)
                and (consequence = 'frameshift_variant') != (effect.consequence = 'frameshift_variant')
            )
        ) and not same(consequence, effect.consequence) as is_reclassed,
        is_on_doubtful_transcript and is_coding(consequence) and genes.gene is not null and exon is null
        and is_ref_mismatch is not true and consequence != 'splice_region_variant' as is_not_coding,
        pos between genes.first_pos and genes.last_pos as is_between_exons
    from with_coding_effect('chosen') as annotated
    left join (
        select gene, chrom, first_pos, last_pos from raw.coding_transcripts
        where is_main
    ) as genes
        using (gene, chrom)
)

select
    * exclude (exon, effect, is_taken, is_confirmed, is_reclassed, is_not_coding, is_between_exons) replace (
        case
            when not is_taken or (gene is not null and is_coding(consequence)) then gene
            -- UCSC's tables name no gene.
            when effect.gene = effect.transcript then coalesce(gene, effect.gene)
            else effect.gene
        end as gene,
        if(is_taken, effect.transcript, transcript) as transcript,
        if(is_taken, exon.is_main, is_canonical) as is_canonical,
        case
            when is_reclassed then effect.consequence
            when is_not_coding then if(is_between_exons, 'intron_variant', 'intragenic_variant')::so_term
            else consequence
        end as consequence,
        if(is_reclassed or is_not_coding, null, terms) as terms,
        case
            when is_not_coding then ''
            when not is_taken then null
            when is_confirmed then protein_change
            when effect.protein_change is not null then effect.protein_change
            when consequence <= 'splice_site_variant'::so_term then 'X' || effect.residue || '_splice'
            else ''
        end as model_change,
        effect.residue as model_residue,
        if(is_taken and not is_confirmed, effect.codons, codons) as codons,
        false as is_on_doubtful_transcript,
        is_taken and consequence is null as is_annotated_here
    )
from judged
