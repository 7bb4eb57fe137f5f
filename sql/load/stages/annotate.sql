-- Give variants that have no annotation the effect on their best transcript in the gene model.
with annotated as (
    select
        previous.*,
        case
            when previous.consequence is null and not previous.is_unread and previous.skip_reason is null
                and previous.fault is null and previous.is_ref_mismatch is not true
                then list_min(coding_effects(coding_bins.exons, previous.pos, previous.ref, previous.alt))
        end as found
    from previous
    left join raw.coding_bins on previous.chrom = coding_bins.chrom and previous.pos // 1024 = coding_bins.bin
)

select
    * exclude (found) replace (
        coalesce(found.gene, gene) as gene,
        coalesce(found.transcript, transcript) as transcript,
        coalesce(not found.is_not_canonical, is_canonical) as is_canonical,
        coalesce(found.consequence, consequence) as consequence,
        coalesce(found.protein_change, protein_change) as protein_change,
        found is not null as is_annotated_here
    )
from annotated
