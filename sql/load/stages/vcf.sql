-- A somatic VCF. One row per line, alternate allele and tumour that carries it.
--
-- The macros named caller_ read a sample's cells as sql/load/callers.toml says that the file's caller writes them.
with sites as (
    select
        previous.* replace (upper(previous.ref) as ref),
        variant_files.tumours as tumour_columns,
        starts_with(previous.text, '#CHROM') and previous.cells != variant_files.columns as is_other_header,
        -- VarScan separates alleles with a slash.
        string_split(upper(replace(coalesce(alt, ''), '/', ',')), ',') as alts,
        string_split(coalesce(cells[9], ''), ':') as keys,
        case
            when contains(';' || info || ';', ';SOMATIC;') then 'somatic'
            when contains(';' || info || ';', ';GERMLINE;') or settings().caller_claims = 'flagged' then 'not_somatic'
        end as flagged
    from previous
    inner join raw.variant_files using (file_id)
),

alleles as (
    select
        *,
        unnest(alts) as allele,
        generate_subscripts(alts, 1) as n,
        list_position(keys, 'GT') as at_genotype
    from sites
),

-- VEP drops the first base of an indel's alleles where all on the line share it, and with --minimal every shared base.
spelled as (
    select
        *,
        case
            when settings().annotation_tag is null or (strlen(ref) = 1 and strlen(allele) = 1) then null
            when len(list_filter(alts, lambda other: other != '*' and other[1] != ref[1])) > 0 then allele
            when len(list_filter(alts, lambda other: strlen(other) != strlen(ref))) = 0 then allele
            else coalesce(nullif(allele[2:], ''), '-')
        end as unanchored,
        case when unanchored is not null then differing_bases(ref, allele) end as minimal
    from alleles
),

keyed as (
    select
        *,
        case
            when settings().annotation_tag is null then null
            when len(alts) = 1 then [n::varchar, pos || ref || '>' || allele, 'one', allele, unanchored, minimal]
            when settings().annotation_tag = 'ANN' then [n::varchar, pos || ref || '>' || allele, 'several', allele]
            else [n::varchar, pos || ref || '>' || allele, 'several', coalesce(unanchored, allele), minimal, allele]
        end as allele_keys,
        annotation_entries(info, settings().annotation_tag, settings().subfields.layout, n) as entries,
        list_transform(
            tumour_columns,
            lambda tumour: {
                'name': tumour.name, 'cells': string_split(cells[tumour.position], ':'), 'normals': tumour.normals
            }
        ) as tumours
    from spelled
),

-- Among several tumours, genotype and reads must both allow the allele: Mutect2 gives every tumour of a joint call
-- the genotype 0/1. A file's only tumour is judged further below.
carried as (
    select
        *,
        list_min(effects(own_entries(entries, settings().subfields, allele_keys), settings().subfields)) as effect,
        case
            when len(tumours) = 1 then tumours
            else list_filter(
                    tumours,
                    lambda own: (has_allele(own.cells[at_genotype], n) or not is_called(own.cells[at_genotype]))
                    and coalesce(
                        caller_alt_reads(own.cells, keys, info, n, ref, allele) > 0, is_called(own.cells[at_genotype])
                    )
                )
        end as carriers
    from keyed
),

calls as (
    select
        *,
        unnest(if(len(carriers) = 0, [null], carriers)) as carrier,
        generate_subscripts(if(len(carriers) = 0, [null], carriers), 1) as carrier_number
    from carried
),

claimed as (
    select
        *,
        coalesce(status_meaning(caller_status(carrier.cells, keys, info, n, ref, allele)), flagged) as line_verdict,
        coalesce(line_verdict, if(settings().caller_claims = 'somatic', 'somatic', null)) as own_verdict,
        carrier.cells[at_genotype] as genotype,
        caller_vaf(carrier.cells, keys, info, n, ref, allele) as fraction
    from calls
),

judged as (
    select
        *,
        -- Callers give a somatic allele with few reads the genotype 0/0, and one that the tumour has lost too.
        case
            when carrier is null then false
            when genotype is null or has_allele(genotype, n) then true
            when not is_called(genotype)
                then coalesce(fraction > 0, len(keys) = 1 or regexp_matches(carrier.cells::varchar, '\d'))
            when len(alts) > 1 and regexp_matches(genotype, '[1-9]') then false
            when own_verdict = 'somatic' then coalesce(fraction > 0, len(alts) = 1 and line_verdict is not null)
            else own_verdict is not null and len(alts) = 1
        end as is_carried,
        -- A verdict is about the line, and a line of several alleles can list the normal's too.
        case
            when len(alts) = 1 and own_verdict in ('somatic', 'not_somatic') then false
            else len(list_filter(
                    list_transform(carrier.normals, lambda normal: string_split(cells[normal], ':')),
                    lambda normal: if(
                        is_called(normal[at_genotype]),
                        has_allele(normal[at_genotype], n),
                        own_verdict is null and caller_vaf(normal, keys, '', n, ref, allele) >= 0.2
                    )
                )) > 0
        end as is_in_normal
    from claimed
)

select
    file_id,
    line,
    if(carrier_number = 1, text, null) as text,
    (n - 1) * len(tumours) + carrier_number as part,
    carrier_number = 1 as is_first_carrier,
    settings().build as build,
    contig(chrom, settings().mitochondrial_length) as chrom,
    pos as written_pos,
    whole_number(pos) as pos,
    ref,
    allele as alt,
    carrier.name as sample,
    null::varchar as donor,
    null::varchar as cancer_type,
    null::varchar as project,
    null::varchar as panel,
    null::integer as n_donors,
    null::integer as n_profiled,
    coalesce(
        nullif(cell(carrier.cells[list_position(keys, 'FT')]), 'PASS'),
        case when len(alts) > 1 and filter = 'PASS' then caller_filter(carrier.cells, keys, info, n, ref, allele) end,
        filter,
        if(settings().is_unfiltered, 'unfiltered', null)
    ) as filter,
    if(is_in_normal, 'not_somatic', own_verdict) as verdict,
    fraction as vaf,
    if(settings().caller = 'unknown', fraction, null) as unscaled_vaf,
    -- A sample with no reads has no fraction, and nothing is amiss.
    case
        when fraction is not null then fraction::float::varchar
        else nullif(regexp_replace(caller_vaf_text(carrier.cells, keys, info, n, ref, allele), '^(\d*|\.|NA)$', ''), '')
    end as written_vaf,
    effect.gene,
    effect.transcript,
    not effect.is_not_canonical as is_canonical,
    effect.consequence,
    effect.terms,
    protein_effect(effect.parts, settings().subfields) as protein_change,
    residue_of(effect.parts[settings().subfields.residue]) as source_residue,
    nullif(effect.parts[settings().subfields.codons], '') as codons,
    is_doubtful_transcript(effect.parts[settings().subfields.biotype], effect.terms) as is_on_doubtful_transcript,
    try_cast(caller_alt_reads(carrier.cells, keys, info, n, ref, allele) as integer) as alt_reads,
    null::varchar as context,
    allele_keys,
    false as is_unread,
    case
        when is_other_header then null
        when starts_with(text, '#CHROM') then 'repeated header'
        when skip_reason is not null then skip_reason
        when fault is null and not is_carried and len(cells) >= len(settings().columns) then 'no tumour carries it'
    end as skip_reason,
    case
        when is_other_header then 'a second header with other samples: load the files apart'
        when fault is not null then fault
        when
            len(cells) < len(settings().columns)
            then concat(len(cells), ' fields, where the header has ', len(settings().columns))
    end as fault
from judged
