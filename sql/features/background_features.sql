-- `feature_inputs`, with features from `background`, which holds rows of background_counts.
--
-- Each rate is observed over expected, on a log scale, with a few imagined calls on both sides to steady it.
-- takes: feature_inputs, background
with keyed as (
    select
        previous.*,
        substitution(previous.context, previous.alt, 1) as own_three,
        substitution(previous.context, previous.alt, 2) as own_five,
        'gene ' || previous.own_gene as gene_key,
        concat('region ', previous.chrom, ':', previous.pos // 1000000) as region_key
    from feature_inputs as previous
),

own as (
    select dataset as own_dataset, cohort as own_cohort, * exclude (dataset, cohort) from background
),

pan as (
    select * exclude (own_cohort) from own
    where own_cohort = 'PANCAN'
),

joined as (
    select
        keyed.*,
        own_all.n_profiled as bg_donors,
        nullif(own_all.n_silent, 0) / pan_all.n_silent as bg_share,
        nullif(pan_all.n_silent, 0) / pan_all.n_residues as bg_density,
        coalesce(pan_gene.n_residues, 50) as bg_length,
        own_gene_counts as bg_gene,
        pan_gene as bg_pan_gene,
        coalesce(own_region.n_silent, 0) as bg_region,
        pan_region as bg_pan_region,
        coalesce(three.n_snvs, 0) as bg_three,
        coalesce(five.n_snvs, 0) as bg_five,
        (coalesce(flank_three.n_snvs, 0) + 16) / flank_all.n_snvs as bg_three_share,
        (coalesce(flank_five.n_snvs, 0) + 1) / flank_all.n_snvs as bg_five_share
    from keyed
    left join (
        select * from own
        where key = ''
    ) as own_all
        using (own_dataset, own_cohort)
    left join (
        select * from pan
        where key = ''
    ) as pan_all
        using (own_dataset)
    left join (
        select * from pan
        where key = 'flank '
    ) as flank_all
        using (own_dataset)
    left join (select * rename (key as gene_key) from own) as own_gene_counts using (own_dataset, own_cohort, gene_key)
    left join (select * rename (key as gene_key) from pan) as pan_gene using (own_dataset, gene_key)
    left join (select * rename (key as region_key) from own) as own_region using (own_dataset, own_cohort, region_key)
    left join (select * rename (key as region_key) from pan) as pan_region using (own_dataset, region_key)
    left join (select * rename (key as own_three) from own) as three using (own_dataset, own_cohort, own_three)
    left join (select * rename (key as own_five) from own) as five using (own_dataset, own_cohort, own_five)
    left join pan as flank_three
        on keyed.own_dataset = flank_three.own_dataset
            and flank_three.key = 'flank ' || internal.class_bases(keyed.own_three)
    left join pan as flank_five
        on keyed.own_dataset = flank_five.own_dataset
            and flank_five.key = 'flank ' || internal.class_bases(keyed.own_five)
),

rated as (
    select
        *,
        greatest(bg_length, residue_of(own_change) + 50) as bg_residues,
        coalesce(bg_pan_gene.n_silent, 0) as bg_silent,
        case when own_three is not null then (bg_three + 1) / bg_three_share end as bg_three_rate,
        case when own_five is not null then (bg_five + 8) / (bg_five_share + 8 / bg_three_rate) end as bg_five_rate,
        (bg_silent + 5) / (bg_residues * bg_density + 5) as bg_gene_rate,
        (coalesce(bg_gene.n_silent, 0) + 4) / (bg_residues * bg_density * bg_share * bg_gene_rate + 4) as bg_own_rate
    from joined
)

select
    columns(lambda name: not regexp_matches(name, '^(bg_.*|own_three|own_five|gene_key|region_key)$')),
    {
        'cohort_size': ln(bg_donors),
        'cohort_share': ln(bg_share),
        'trinucleotide_rate': ln(bg_three_rate),
        'pentamer_rate': ln(bg_five_rate),
        'gene_rate': ln(bg_gene_rate),
        'cohort_gene_rate': ln(bg_own_rate),
        'site_rate': ln(bg_five_rate * bg_gene_rate * bg_own_rate),
        'region_rate': ln(
            (coalesce(bg_pan_region.n_silent, 0) + 10) / (coalesce(bg_pan_region.n_residues, 0) * bg_density + 10)
        ),
        'cohort_region_rate': ln((bg_region + 8) / (coalesce(bg_pan_region.n_silent, 0) * bg_share + 8)),
        'truncating_ratio': (coalesce(bg_pan_gene.n_truncating, 0) + 1) / (bg_silent + 4),
        'cohort_truncating_ratio': (coalesce(bg_gene.n_truncating, 0) + 0.5)
        / (coalesce(bg_gene.n_silent, 0) + bg_silent * bg_share + 2),
        'cohort_truncating': coalesce(bg_gene.n_truncating, 0),
        'inframe_density': coalesce(bg_pan_gene.n_inframe, 0) / bg_residues,
        'splice_density': coalesce(bg_pan_gene.n_splice, 0) / bg_residues
    } as background
from rated
