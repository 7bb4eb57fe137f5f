-- A table of variants: MAF, ICGC's per-donor TSV, COSMIC, or the user's own. One row per line.
with typed as (
    select
        previous.*,
        maf_classes.consequence as class_term,
        whole_number(previous.pos) as start,
        whole_number(previous.n_donors) as donor_count,
        protein_change_of(previous.protein_change) as change,
        try_cast(previous.alt_reads as float) as n_alt,
        -- Some MAFs hold the change in the first tumour allele.
        if(
            previous.alt is null or upper(previous.alt) = upper(previous.ref),
            coalesce(previous.other_alt, previous.alt),
            previous.alt
        ) as tumour_allele,
        coalesce(build_names.build, previous.build) as row_build,
        build_names.build is not null as is_build_known
    from previous
    left join maf_classes on lower(coalesce(previous.classification, previous.consequence)) = maf_classes.classification
    left join build_names on split_part(lower(previous.build), '.p', 1) = build_names.name
)

select
    file_id,
    line,
    text,
    1 as part,
    true as is_lead,
    if(is_build_known, row_build, settings().build) as build,
    chrom,
    pos as written_pos,
    -- ICGC places an insertion at the base after it; everyone else at the base before.
    start - (settings().format = 'icgc_tsv' and same(ref, '-'))::integer as pos,
    -- COSMIC leaves the empty side of an indel blank.
    if(settings().format = 'cosmic' and tumour_allele is not null, coalesce(ref, '-'), ref) as ref,
    if(settings().format = 'cosmic' and contains(text, 'del'), coalesce(tumour_allele, '-'), tumour_allele) as alt,
    coalesce(sample, donor) as sample,
    donor,
    coalesce(cancer_type, if(settings().format = 'icgc_tsv', split_part(project, '-', 1), null)) as cancer_type,
    project,
    if(settings().is_aggregated, donor_count, null) as n_donors,
    if(settings().is_aggregated, whole_number(n_profiled), null) as n_profiled,
    filter,
    status,
    coalesce(
        decimal_number(vaf) / if(settings().is_vaf_percent, 100, 1),
        n_alt / nullif(coalesce(n_alt + try_cast(ref_reads as float), try_cast(depth as float)), 0)
    ) as vaf,
    case when gene not in ('Unknown', '-') then split_part(gene, '_ENST', 1) end as gene,
    transcript,
    mane is not null or same(upper(canonical), 'YES') as is_canonical,
    -- A MAF's classification decides; its Sequence Ontology column only tells the two splice sites apart.
    case
        when class_term = 'splice_site_variant' and typed.consequence like 'splice_donor_variant%'
            then 'splice_donor_variant'
        when class_term = 'splice_site_variant' and typed.consequence like 'splice_acceptor_variant%'
            then 'splice_acceptor_variant'
        when class_term is not null then class_term
        when settings().format = 'maf' and classification is not null
            then coalesce(try_cast(classification as so_term), most_severe(typed.consequence), 'sequence_variant')
        when coalesce(classification, typed.consequence) is not null
            then coalesce(most_severe(classification), most_severe(typed.consequence), 'sequence_variant')
        when is_missense_change(change) then 'missense_variant'
        when regexp_full_match(change, '[A-Z]\d+\*') then 'stop_gained'
        when contains(change, 'fs') then 'frameshift_variant'
        when ends_with(change, '=') then 'synonymous_variant'
    end::so_term as consequence,
    typed.consequence as terms,
    change as protein_change,
    context,
    null::varchar[] as allele_keys,
    false as is_deferred,
    coalesce(
        skip_reason,
        case
            when fault is not null then null
            when settings().format = 'cosmic' and chrom is null then 'no genomic position'
            when settings().is_aggregated and donor_count = 0 then 'no donor has it'
        end
    ) as skip_reason,
    coalesce(
        fault,
        case
            when settings().is_aggregated and coalesce(donor_count, -1) < 0
                then concat('the donor count ''', n_donors, ''' is not a whole number')
            when row_build is not null and not is_build_known and not settings().is_build_declared
                then concat('unknown build ''', row_build, '''')
            when is_build_known and settings().is_build_declared and row_build != settings().build
                then concat('the line is on ', row_build, ', but its source says ', settings().build)
        end
    ) as fault
from typed
