-- The calls in `written_calls` as the lines of a VCF, with a genotype column for each of $samples.
--
-- An indel needs the base before it: the genome's, or N. Calls that differ in FILTER or annotation get lines of their
-- own. $contigs has the genome's name for each of $chromosomes.
-- takes: written_calls, chosen
with sites as (
    select
        chrom,
        pos - (alt = '-' and pos > 1)::integer as start,
        ref,
        alt,
        internal.vcf_filter(filter, is_somatic) as status,
        is_somatic,
        concat_ws('|', internal.vcf_text(gene), coalesce(consequence, ''), internal.vcf_text(allele_change))
            as annotation,
        count(distinct donor_id) + coalesce(sum(written_calls.n_donors), 0) as n_donors,
        list(sample_id) as carriers,
        list('0/1:' || coalesce(vaf::varchar, '.')) as genotypes,
        min(more.more_info) as more_info,
        pos = 1 and alt = '-' as is_at_start
    from written_calls
    left join (select distinct variant_id, more_info from chosen) as more using (variant_id)
    group by chrom, pos, ref, alt, status, is_somatic, annotation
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
        chr(9), ($contigs::varchar[])[list_position($chromosomes::varchar[], chrom)],
        start, '.', vcf_ref, vcf_alt, '.', status,
        coalesce(nullif(concat_ws(
            ';', 'DONORS=' || nullif(n_donors, 0), 'CSQ=' || nullif(annotation, '||'),
            if(is_somatic, null, 'STATUS=not_somatic'), nullif(more_info, '')
        ), ''), '.'),
        case
            when len($samples::varchar[]) > 0
                then 'GT:AF' || chr(9) || array_to_string(
                        list_transform(
                            $samples::varchar[],
                            lambda name: coalesce(genotypes[list_position(carriers, name)], './.:.')
                        ),
                        chr(9)
                    )
        end
    ) as text
from anchored
order by internal.genome_order(chrom), start, text
