-- Move variants from another build onto the warehouse's, keeping where they came from.
--
-- All of a variant's reference bases, or both neighbours of an insertion, must lie in one aligned block.
-- On the minus strand the last of them becomes the first, and alleles and context are reverse-complemented.
with placed as (
    select
        previous.*,
        chain_blocks as block,
        previous.build != settings().warehouse_build
        and previous.skip_reason is null and previous.fault is null as is_foreign,
        previous.pos + if(previous.ref = '-', 1, strlen(previous.ref) - 1) as last_pos
    from previous
    left join raw.chain_blocks
        on
            previous.chrom = chain_blocks.from_chrom
            and (previous.pos - 1) // 65536 = chain_blocks.bin
            and previous.pos > chain_blocks.from_start
            and previous.pos <= chain_blocks.from_end
),

judged as (
    select
        *,
        is_foreign and build = coalesce(chain_build, build) as is_covered,
        is_covered and coalesce(last_pos <= block.from_end, false) as is_lifted,
        is_lifted and block.strand = '-' as is_flipped
    from placed
    cross join (select any_value(from_build) as chain_build from raw.chain_blocks) as chain
)

select
    * exclude (block, chain_build, is_foreign, last_pos, is_covered, is_lifted, is_flipped) replace (
        if(is_covered, settings().warehouse_build, build) as build,
        if(is_lifted, block.to_chrom, chrom) as chrom,
        case
            when is_flipped then block.to_size - (last_pos + block.shift) + 1
            when is_lifted then pos + block.shift
            else pos
        end::integer as pos,
        if(is_flipped, reverse_complement(ref), ref) as ref,
        if(is_flipped, reverse_complement(alt), alt) as alt,
        if(is_flipped, reverse_complement(context), context) as context,
        case
            when is_covered then concat_ws(chr(9), build, chrom, pos, ref, alt, if(is_lifted, block.strand, null))
        end as source_variant,
        case
            when not is_covered or is_lifted then skip_reason
            when block.from_end is null then 'liftover: no single aligned block holds the position'
            else 'liftover: the variant spans a gap in the alignment'
        end as skip_reason
    )
from judged
