-- A table of variants: MAF, ICGC's per-donor TSV, COSMIC, or the user's own. One row per line.
with annovar as (
    select
        *,
        case
            when settings().format = 'annovar'
                then list_min(annovar_entries(gene, region, consequence, transcript_changes))
        end as entry
    from previous
),

named as (
    select
        * replace (
            if(entry is null, gene, nullif(entry[1], '')) as gene,
            coalesce(entry[2], consequence) as consequence,
            coalesce(nullif(entry[3], ''), transcript) as transcript,
            coalesce(nullif(entry[4], ''), protein_change) as protein_change,
            spelled_out(ref) as ref,
            spelled_out(alt) as alt
        )
    from annovar
),

typed as (
    select
        previous.*,
        classes.term as class_term,
        whole_number(previous.pos) as start,
        whole_number(previous.n_donors) as donor_count,
        protein_change_of(previous.protein_change) as change,
        read_count(previous.alt_reads) as n_alt,
        coalesce(
            status_meaning(previous.status),
            case try_cast(previous.is_somatic as boolean) when true then 'somatic' when false then 'not_somatic' end
        ) as verdict,
        -- Beside a column of donors, samples can be named Primary and Relapse for each.
        case
            when
                previous.donor != previous.sample and strlen(previous.sample) < 12
                and settings().format != 'exported_maf'
                then sample_type_meaning(previous.sample)
        end as sample_kind,
        -- Some MAFs hold the change in the first tumour allele.
        if(
            previous.alt is null or upper(previous.alt) = upper(previous.ref),
            coalesce(previous.other_alt, previous.alt),
            previous.alt
        ) as tumour_allele,
        coalesce(build_names.build, previous.build) as row_build,
        build_names.build is not null as is_build_known
    from named as previous
    -- A join is much quicker than term_of, which is left for the words that it misses.
    left join (
        select lower(word) as word, meaning::so_term as term from raw.words
        where vocabulary = 'consequence'
    ) as classes
        on lower(coalesce(previous.classification, previous.consequence)) = classes.word
    left join raw.build_names on split_part(lower(previous.build), '.p', 1) = build_names.name
)

select
    file_id,
    line,
    text,
    1 as part,
    true as is_first_carrier,
    if(is_build_known, row_build, settings().build) as build,
    chrom,
    pos as written_pos,
    -- ICGC places an insertion at the base after it; everyone else at the base before.
    start - (settings().format = 'icgc_tsv' and same(ref, '-'))::integer as pos,
    -- COSMIC leaves the empty side of an indel blank.
    if(settings().format = 'cosmic' and tumour_allele is not null, coalesce(ref, '-'), ref) as ref,
    if(settings().format = 'cosmic' and contains(text, 'del'), coalesce(tumour_allele, '-'), tumour_allele) as alt,
    case
        when sample_kind is not null then typed.donor || '_' || typed.sample
        when typed.donor is not null and is_placeholder(typed.sample) then typed.donor
        else typed.sample
    end as sample,
    case when case_id = typed.donor and donor_in_id(typed.sample) is not null then null else typed.donor end as donor,
    coalesce(cancer_type, if(settings().format = 'icgc_tsv', split_part(project, '-', 1), null)) as cancer_type,
    project,
    panel,
    if(settings().is_aggregated, donor_count, null) as n_donors,
    if(settings().is_aggregated, whole_number(n_profiled), null) as n_profiled,
    filter,
    verdict,
    case
        when typed.vaf is null
            then n_alt / nullif(coalesce(n_alt + read_count(ref_reads), read_count(depth)), 0)
        when settings().is_vaf_percent and not ends_with(typed.vaf, '%') then decimal_number(typed.vaf) / 100
        else decimal_number(typed.vaf)
    end as vaf,
    -- A bare number may prove to be a percentage: see vaf_scale.sql.
    case
        when not settings().is_vaf_percent and not ends_with(typed.vaf, '%') then decimal_number(typed.vaf)
    end as unscaled_vaf,
    coalesce(
        nullif(typed.vaf, '-'),
        case
            when n_alt is null then nullif(nullif(typed.alt_reads, '-1'), '-')
            when n_alt > 0 then typed.alt_reads || ' of ' || coalesce(ref_reads, depth) || ' reads'
        end
    ) as written_vaf,
    case when gene not in ('Unknown', '-') then split_part(gene, '_ENST', 1) end as gene,
    transcript,
    mane is not null or same(upper(canonical), 'YES') as is_canonical,
    -- A MAF's classification decides; its Sequence Ontology column only tells the two splice sites apart.
    case
        when class_term = 'splice_site_variant' and typed.consequence like 'splice_donor_variant%'
            then 'splice_donor_variant'
        when class_term = 'splice_site_variant' and typed.consequence like 'splice_acceptor_variant%'
            then 'splice_acceptor_variant'
        else coalesce(
                class_term, most_severe(classification), most_severe(typed.consequence), term_of_change(change),
                case when coalesce(classification, typed.consequence) is not null then 'sequence_variant' end
            )
    end::so_term as consequence,
    typed.consequence as terms,
    change as protein_change,
    case when not is_snv(typed.ref, tumour_allele) then residue_of(protein_position) end as source_residue,
    codons,
    is_doubtful_transcript(biotype, typed.consequence) as is_on_doubtful_transcript,
    try_cast(n_alt as integer) as alt_reads,
    context,
    null::varchar[] as allele_keys,
    false as is_unread,
    coalesce(
        skip_reason,
        case
            when fault is not null then null
            when
                coalesce(sample_type_meaning(role), sample_kind) = 'normal'
                or (contains(typed.sample, '-1') and role_in_id(typed.sample) = 'normal')
                then 'a normal''s line'
            when settings().format = 'cosmic' and chrom is null then 'no genomic position'
            -- A change that was found by another assay, or a sample with none. A footnote has fewer cells still.
            when
                typed.ref is null and tumour_allele is null
                and list_count([typed.sample, typed.donor, typed.gene, chrom, typed.pos]) > 1
                then 'no alleles'
            when settings().is_aggregated and donor_count = 0 then 'no donor has it'
        end
    ) as skip_reason,
    coalesce(
        fault,
        case
            when settings().is_aggregated and coalesce(donor_count, -1) < 0
                then concat('the donor count ''', n_donors, ''' is not a whole number')
            when status is not null and verdict is null and skip_reason is null
                then concat(
                        'the status ''', status, ''' is not known. Add it under [words.status] to `somatic` or ',
                        '`not_somatic`, or ignore the column with columns = { status = "" }'
                    )
            when
                settings().format = 'variant_table' and is_snv(typed.ref, tumour_allele)
                and whole_number("end") = start + 1
                then concat(
                        'an SNV ends one after its start. If starts count from 0, name the end as `pos` in `columns`; ',
                        'if from 1, set columns = { end = "" }'
                    )
            when row_build is not null and not is_build_known and not settings().is_build_declared
                then concat('unknown build ''', row_build, '''')
            when is_build_known and settings().is_build_declared and row_build != settings().build
                then concat('the line is on ', row_build, ', but its source says ', settings().build)
        end
    ) as fault
from typed
