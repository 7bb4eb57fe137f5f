-- Name each change: by our table of usual numberings, else by the gene model, else as its source does.
--
-- A change in an exon that the usual transcript lacks gets no name, as its number would be another residue's.
with spelled as (
    select
        previous.* replace (
            -- ICGC and bcftools write a frameshift as the residues that it replaces.
            case
                when previous.consequence = 'frameshift_variant' and not ends_with(previous.protein_change, 'fs')
                    then regexp_replace(previous.protein_change, '^([A-Z])[A-Z]*(\d+)([^*\d].*)?$', '\1\2fs')
                else previous.protein_change
            end as protein_change
        ),
        genes.usual,
        is_within(genes.usual, previous.chrom, previous.pos) as has_usual_numbering
    from previous
    left join raw.usual_numbering as genes on previous.gene = genes.written and previous.build = genes.build
),

located as (
    select
        *,
        nullif(coalesce(model_change, protein_change), '') as best_change,
        case when has_usual_numbering then nearest_residue(usual, leading_pos(pos, ref, usual.is_reverse)) end
            as nearest
    from spelled
),

-- An indel's name can stand some residues on from its position. So unless the gene model tells how its numbering runs,
-- that is taken to be the nearest of those in use.
shifted as (
    select
        *,
        case
            when not has_usual_numbering then null
            when contains(best_change, 'splice')
                then if(nearest.distance <= 8 + strlen(ref), residue_of(best_change) - nearest.residue, null)
            when nearest.distance >= strlen(ref) + (ref = '-')::integer then null
            when model_change is not null then model_residue - nearest.residue
            when is_snv(ref, alt) then residue_of(best_change) - nearest.residue
            else list_filter(
                    [likeliest_shift(usual, coalesce(source_residue, residue_of(best_change)) - nearest.residue)],
                    lambda likeliest: likeliest.miss <= 15 + strlen(alt) // 3
                )[1].shift
        end as shift
    from located
)

select
    * exclude (usual, has_usual_numbering, best_change, nearest, shift) replace (
        case when has_usual_numbering then renumbered(best_change, shift) else best_change end as protein_change,
        if(shift != 0, usual.transcript, transcript) as transcript
    ),
    protein_change as source_protein_change
from shifted
