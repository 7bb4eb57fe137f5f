-- ICGC's aggregated VCF. One row per line and project, with that project's own count from OCCURRENCE.
--
-- Only lines with a coding term (has_coding_term) have their transcripts read here; the rest wait until a query asks.
with sites as (
    select
        *,
        string_split(split_part(split_part(coalesce(info, ''), 'OCCURRENCE=', 2), ';', 1), ',') as occurrences
    from previous
),

annotated as (
    select
        *,
        case
            when
                has_coding_term
                then list_min(effects(listed_entries(info, settings().annotation_tag), settings().subfields))
        end as effect
    from sites
),

projects as (
    select
        *,
        string_split(unnest(occurrences), '|') as occurrence,
        generate_subscripts(occurrences, 1) as part
    from annotated
)

select
    file_id,
    line,
    if(part = 1, text, null) as text,
    part,
    part = 1 as is_first_carrier,
    settings().build as build,
    chrom,
    pos as written_pos,
    whole_number(pos) as pos,
    ref,
    alt,
    null::varchar as sample,
    null::varchar as donor,
    null::varchar as cancer_type,
    occurrence[1] as project,
    try_cast(occurrence[2] as integer) as n_donors,
    try_cast(occurrence[3] as integer) as n_profiled,
    filter,
    null::varchar as panel,
    null::varchar as verdict,
    null::float as vaf,
    null::float as unscaled_vaf,
    null::varchar as written_vaf,
    effect.gene,
    effect.transcript,
    false as is_canonical,
    effect.consequence,
    effect.terms,
    protein_effect(effect.parts, settings().subfields) as protein_change,
    null::integer as source_residue,
    null::varchar as codons,
    false as is_on_doubtful_transcript,
    null::integer as alt_reads,
    null::varchar as context,
    null::varchar[] as allele_keys,
    settings().annotation_tag is not null and not has_coding_term as is_unread,
    skip_reason,
    coalesce(
        fault,
        case
            when len(occurrence) != 4 or not coalesce(n_donors between 1 and n_profiled, false)
                then 'OCCURRENCE is not project|donors|tested|frequency'
        end
    ) as fault
from projects
