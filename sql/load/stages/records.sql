-- The last stage for variants: judge the call and apply the source's `keep`. An unnamed sample is ''.
with judged as (
    select
        * replace (coalesce(consequence, settings().default_consequence::so_term) as consequence),
        not same(verdict, 'not_somatic') as is_somatic,
        -- MC3's wga and native_wga_mix describe the sample, not the call.
        case
            when filter is null or filter = 'PASS' then true
            else list_has_all(
                    list_concat(['pass', 'wga', 'native_wga_mix'], settings().accept_filters),
                    string_split_regex(lower(filter), ' *[,;] *')
                )
        end as is_accepted
    from previous
),

kept as (
    select
        *,
        coalesce(
            skip_reason,
            case
                when fault is not null then null
                when build != settings().warehouse_build then 'on ' || build || ', with no chain'
                when settings().keep = 'missense' and consequence is distinct from 'missense_variant'::so_term
                    then 'not missense'
                when settings().keep = 'coding' and not coalesce(is_coding(consequence), false) then 'not coding'
            end
        ) as reason
    from judged
)

select
    file_id,
    line,
    part,
    is_first_carrier,
    case when reason is null and fault is null then variant_key(chrom, pos, ref, alt) end as variant_id,
    chrom,
    pos,
    ref,
    alt,
    source_variant,
    case
        when settings().is_aggregated or fault is not null then null
        when reason in ('blank line', 'comment', 'a row of totals', 'repeated header') then null
        when reason in ('no tumour carries it', 'a normal''s line') then null
        when is_placeholder(sample) then ''
        else sample
    end as sample,
    donor,
    cancer_type,
    project,
    panel,
    n_donors,
    n_profiled,
    filter,
    verdict,
    is_somatic,
    is_somatic and is_accepted as is_pass,
    is_ref_mismatch,
    case when vaf between 0 and 1 then vaf end as vaf,
    alt_reads,
    unscaled_vaf,
    case when not coalesce(kept.vaf between 0 and 1, false) then written_vaf end as unreadable_vaf,
    gene,
    transcript,
    is_canonical,
    consequence,
    terms,
    protein_change,
    source_protein_change,
    codons,
    is_on_doubtful_transcript,
    context,
    allele_keys,
    is_annotated_here,
    is_unread and consequence is null as is_unread,
    reason as skip_reason,
    fault,
    if(reason in ('not missense', 'not coding'), null, text) as text
from kept
