-- One key for one change, whatever the format: alleles are cut to what differs, as a MAF writes them.
--
-- Shared bases go from the end first, so the change stays as far left as the line itself shows.
-- An indel has - on its empty side; a deletion is at its first base, an insertion at the base before it.
with spelled as (
    select
        * replace (chromosome(chrom) as chrom, upper(ref) as ref, upper(alt) as alt, upper(context) as context),
        strlen(ref) = 1 and strlen(alt) = 1 and upper(ref) != upper(alt)
        and contains('ACGT', upper(ref)) and contains('ACGT', upper(alt)) as is_plain
    from previous
),

judged as (
    select
        * replace (
            coalesce(
                fault,
                case
                    when chrom is null then 'no chromosome'
                    when coalesce(pos, -1) < 0
                        then concat('the position ''', written_pos, ''' is not a whole number from 1')
                    when is_plain then null
                    when not regexp_full_match(ref, '[ACGTNRYKMSWBDHV]+|-')
                        then concat('the reference allele ''', left(ref, 30), ''' is not bases')
                    when not regexp_full_match(alt, '[ACGTNRYKMSWBDHV]*|[-*.]|<.*>|.*[\[\]].*|\..*|.*\.')
                        then concat('the alternate allele ''', left(alt, 30), ''' is not bases')
                end
            ) as fault
        ),
        case
            when is_plain then null
            when coalesce(alt, '') in ('', '.') then 'no alternate allele'
            when ref is null then 'no reference allele'
            when ref = alt then 'the alleles are the same'
            when not regexp_full_match(alt, '[A-Z]+|-') then 'symbolic allele'
            -- An indel's anchor base may be unknown, and so may the middle of a long one.
            when
                not regexp_full_match(
                    concat(ref, ' ', alt),
                    '[ACGT-]+ [ACGT-]+|N[ACGT]* N[ACGT]*|[ACGT]+N N'
                    || '|N?[ACGT]+N+[ACGT]+ [ACGTN-]|[ACGTN-] N?[ACGT]+N+[ACGT]+'
                )
                then 'unknown bases'
        end as unusable,
        case
            when is_plain or strlen(ref) + strlen(alt) < 3 then 0
            else n_shared(reverse(ref), reverse(alt))
        end as n_trailing
    from spelled
),

cut_at_end as (
    select
        *,
        if(n_trailing > 0, ref[:-n_trailing - 1], ref) as short_ref,
        if(n_trailing > 0, alt[:-n_trailing - 1], alt) as short_alt
    from judged
),

measured as (
    select
        *,
        if(is_plain, 0, n_shared(short_ref, short_alt)) as n_leading
    from cut_at_end
)

select
    * exclude (written_pos, is_plain, unusable, n_trailing, short_ref, short_alt, n_leading) replace (
        (pos + n_leading - (not is_plain and strlen(short_ref) = n_leading)::integer)::integer as pos,
        if(is_plain, ref, coalesce(nullif(short_ref[n_leading + 1:], ''), '-')) as ref,
        if(is_plain, alt, coalesce(nullif(short_alt[n_leading + 1:], ''), '-')) as alt,
        -- The context is kept for SNVs that stand at its centre, padded to an odd length.
        case
            when is_plain and substr(context, strlen(context) // 2 + 1, 1) = ref
                then if(strlen(context) % 2 = 1, context, context || 'N')
        end as context,
        coalesce(skip_reason, if(fault is null, unusable, null)) as skip_reason,
        if(skip_reason is null, fault, null) as fault
    ),
    null::varchar as source_variant,
    null::boolean as is_ref_mismatch,
    false as is_annotated_here,
    null::varchar as model_change,
    null::integer as model_residue
from measured
