-- A somatic VCF. One row per line, alternate allele and tumour that carries it.
--
-- Only lines with a coding term (is_marked) have their transcripts read here; the rest wait for a query.
with sites as (
    select
        previous.*,
        raw_files.tumours as tumour_columns,
        starts_with(previous.text, '#CHROM') and previous.cells != raw_files.columns as is_other_header,
        -- VarScan separates alleles with a slash.
        string_split(upper(replace(coalesce(alt, ''), '/', ',')), ',') as alts,
        string_split(coalesce(cells[9], ''), ':') as format_keys
    from previous
    inner join raw_files using (file_id)
),

alleles as (
    select
        *,
        unnest(alts) as allele,
        generate_subscripts(alts, 1) as allele_number,
        list_position(format_keys, 'GT') as at_genotype,
        -- VEP drops the first base of an indel's alleles, where all of them share it.
        len(list_filter(alts, lambda other: strlen(other) != strlen(ref))) > 0
        and len(list_filter(alts, lambda other: other != '*' and other[1] != upper(ref[1]))) = 0 as is_anchored
    from sites
),

keyed as (
    select
        *,
        [
            allele_number::varchar,
            allele,
            if(is_anchored, coalesce(nullif(allele[2:], ''), '-'), allele),
            pos || upper(ref) || '>' || allele,
            if(len(alts) > 1, 'several', 'one')
        ] as allele_keys,
        case
            when contains(';' || info, ';SS=') then info_value(info, 'SS')
            else info_value(info, 'STATUS')
        end as status,
        list_transform(
            tumour_columns,
            lambda tumour: { 'name': tumour.name, 'cells': string_split(cells[tumour.position], ':') }
        ) as tumours
    from alleles
),

carried as (
    select
        *,
        case
            when is_marked then list_min(effects(info, settings().annotation_tag, settings().subfields, allele_keys))
        end as effect,
        list_filter(
            tumours,
            lambda tumour: case
                when len(tumours) > 1 and at_genotype is null
                    then coalesce(allele_reads(tumour.cells, format_keys, allele_number, allele) > 0, false)
                -- Mutect2 gives every tumour of a joint call the genotype 0/1, with or without reads.
                when len(tumours) > 1
                    then
                        has_allele(tumour.cells[at_genotype], allele_number)
                        and coalesce(allele_reads(tumour.cells, format_keys, allele_number, allele) > 0, true)
                -- One tumour carries the line's allele unless its genotype says otherwise.
                else
                    not coalesce(regexp_matches(tumour.cells[at_genotype], '\d'), false)
                    or has_allele(tumour.cells[at_genotype], allele_number)
                    or (len(alts) = 1 and (status is not null or list_contains(string_split(info, ';'), 'SOMATIC')))
            end
        ) as carriers
    from keyed
),

calls as (
    select
        *,
        unnest(if(len(carriers) = 0, [null], carriers)) as carrier,
        generate_subscripts(if(len(carriers) = 0, [null], carriers), 1) as carrier_number
    from carried
)

select
    file_id,
    line,
    if(carrier_number = 1, text, null) as text,
    (allele_number - 1) * len(tumours) + carrier_number as part,
    carrier_number = 1 as is_lead,
    settings().build as build,
    chrom,
    pos as written_pos,
    whole_number(pos) as pos,
    ref,
    allele as alt,
    carrier.name as sample,
    null::varchar as donor,
    null::varchar as cancer_type,
    null::varchar as project,
    null::integer as n_donors,
    null::integer as n_profiled,
    coalesce(nullif(cell(carrier.cells[list_position(format_keys, 'FT')]), 'PASS'), filter) as filter,
    coalesce(carrier.cells[list_position(format_keys, 'SS')], status) as status,
    allele_fraction(carrier.cells, format_keys, allele_number, upper(ref), allele) as vaf,
    effect.gene,
    effect.transcript,
    not effect.is_not_mane or not effect.is_not_canonical as is_canonical,
    effect.consequence,
    effect.terms,
    protein_effect(effect.parts, settings().subfields) as protein_change,
    null::varchar as context,
    allele_keys,
    settings().annotation_tag is not null and not is_marked as is_deferred,
    case
        when is_other_header then null
        when starts_with(text, '#CHROM') then 'repeated header'
        when skip_reason is not null then skip_reason
        when fault is null and carrier is null and len(cells) >= len(settings().columns) then 'no tumour carries it'
    end as skip_reason,
    case
        when is_other_header then 'a second header with other samples: load the files apart'
        when fault is not null then fault
        when
            len(cells) < len(settings().columns)
            then concat(len(cells), ' fields, where the header has ', len(settings().columns))
    end as fault
from calls
