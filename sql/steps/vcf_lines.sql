-- The calls in `written_calls` as the lines of a VCF, with a genotype column for each of $samples.
--
-- An indel needs the base before it: the genome's, or N. Calls that differ in FILTER get lines of their own.
with sites as (
    select
        chrom,
        pos - (alt = '-' and pos > 1)::integer as start,
        ref,
        alt,
        if(is_somatic, coalesce(regexp_replace(replace(filter, ',', ';'), '\s', '_', 'g'), '.'), 'not_somatic')
            as status,
        min(concat_ws('|', vcf_text(gene), coalesce(consequence, ''), vcf_text(protein_change))) as annotation,
        count(distinct donor_id) + coalesce(sum(written_calls.n_donors), 0) as n_donors,
        list(sample_id) as carriers,
        min(more.more_info) as more_info,
        pos = 1 and alt = '-' as is_at_start
    from written_calls
    left join (select distinct variant_id, more_info from chosen) as more using (variant_id)
    group by chrom, pos, ref, alt, status
),

anchored as (
    select
        *,
        if('-' in (ref, alt), anchor_base(chrom, start + if(is_at_start, strlen(ref), 0)), '') as anchor,
        if(is_at_start, trim(ref, '-') || anchor, anchor || trim(ref, '-')) as vcf_ref,
        anchor || trim(alt, '-') as vcf_alt
    from sites
)

select
    concat_ws(
        chr(9), chrom, start, '.', vcf_ref, vcf_alt, '.', status,
        coalesce(nullif(concat_ws(
            ';', 'DONORS=' || nullif(n_donors, 0), 'CSQ=' || nullif(annotation, '||'), nullif(more_info, '')
        ), ''), '.'),
        case
            when len($samples::varchar[]) > 0
                then 'GT' || chr(9) || array_to_string(
                        list_transform(
                            $samples::varchar[], lambda name: if(list_contains(carriers, name), '0/1', './.')
                        ),
                        chr(9)
                    )
        end
    ) as text
from anchored
order by try_cast(chrom as integer), chrom, start, text
