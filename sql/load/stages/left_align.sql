-- Check each variant against the genome, give SNVs their context, and move indels as far left
-- as their repeat allows, up to 1,000 bases.
with looked_up as (
    select
        *,
        skip_reason is null and fault is null and same(build, settings().warehouse_build) as is_usable,
        case when is_usable and ref != '-' then genome_bases(chrom, pos - 5, strlen(ref) + 10) end as around
    from previous
),

with_ref as (
    select *, substr(around, 6, strlen(ref)) as genome_ref from looked_up
),

-- The genome has the bases that a table left out of a long deletion.
filled as (
    select * replace (if(contains(ref, 'N') and genome_ref like replace(ref, 'N', '_'), genome_ref, ref) as ref)
    from with_ref
),

read as (
    select
        *,
        case when is_usable and '-' in (ref, alt) then if(ref = '-', alt, ref) end as indel,
        case when indel is not null then genome_bases(chrom, pos - 30 + (ref = '-')::integer, 30) end as nearby
    from filled
),

-- Few repeats are longer than that.
widened as (
    select
        *,
        case
            when ends_with(nearby || indel, nearby) then genome_bases(chrom, pos - 1000 + (ref = '-')::integer, 1000)
            else nearby
        end as before
    from read
),

shifted as (
    select
        *,
        -- An indel can move left while the base that it would take on equals the one that it gives up.
        case
            when indel is not null and coalesce(genome_ref = ref, true)
                then n_shared(reverse(before), reverse(before || indel))
            else 0
        end as n_moved,
        (before || indel)[strlen(before) + 1 - n_moved:strlen(before) - n_moved + strlen(indel)] as moved
    from widened
)

select
    * exclude (is_usable, around, genome_ref, indel, nearby, before, n_moved, moved) replace (
        (pos - n_moved)::integer as pos,
        if(n_moved > 0 and ref != '-', moved, ref) as ref,
        if(n_moved > 0 and alt != '-', moved, alt) as alt,
        case
            when is_usable and is_snv(ref, alt) and genome_ref = ref and coalesce(strlen(context), 0) < 11
                then around
            else context
        end as context,
        case when not contains(genome_ref, 'N') then genome_ref != ref end as is_ref_mismatch
    )
from shifted
