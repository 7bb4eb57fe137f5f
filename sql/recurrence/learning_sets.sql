-- What the default model learns from (is_sampled) and is scored on (is_scored).
-- One row per dataset, cohort and variant.
--
-- The label is true from two donors on, whatever the cohort's threshold, and each further donor adds weight, up to
-- four: that uses every count. In each fold it learns from all variants with three donors or more, from up to 300
-- with two, and from rare ones: three times as many as the fold has variants that are not rare, but from 200 to 600.
-- More of them did not raise the AUC.
-- schema: internal
with sized as (
    select
        *,
        least(
            greatest(3 * count_if(not internal.is_rare(n_donors)) over (partition by dataset, cohort, fold), 200), 600
        )
            as n_rare_wanted
    from internal.drawn_variants
),

scored as (
    select dataset, cohort, variant_id from internal.balanced_sets
    semi join cohorts using (dataset, cohort, threshold)
)

select
    sized.* exclude (n_rare_wanted),
    cohorts.threshold,
    not internal.is_rare(sized.n_donors) as label,
    least(greatest(sized.n_donors - 1, 1), 4) as weight,
    internal.is_rare(sized.n_donors) as is_rare,
    internal.is_recurrent(sized.n_donors, cohorts.threshold) as is_recurrent,
    sized.n_donors > 2
    or sized.draw_rank <= if(internal.is_rare(sized.n_donors), sized.n_rare_wanted, 300) as is_sampled,
    scored.variant_id is not null as is_scored
from sized
inner join cohorts using (dataset, cohort)
left join scored using (dataset, cohort, variant_id)
where is_sampled or is_scored
