-- Each cancer type, PANCAN for all of them, and your own cohorts. One row per dataset and cohort.
--
-- Of its autosomal missense SNVs, rare ones have one donor, and recurrent ones more than the threshold. Unless the
-- project file sets it, that is 2 for PANCAN, and else the highest that leaves 250 recurrent variants, at least 1.
-- This threshold comes from counts alone. Only the paper's protocol tunes one of its own, in paper_thresholds.
-- materialized: table
with from_the_top as (
    select *, sum(n_variants) over (partition by dataset, cohort order by n_donors desc) as n_with_as_many
    from internal.recurrence_histogram
),

by_rule as (
    select dataset, cohort, max(n_donors) - 1 as threshold from from_the_top
    where n_with_as_many >= 250
    group by dataset, cohort
),

chosen as (
    select
        cohort_sizes.*,
        coalesce(thresholds.threshold, if(cohort_sizes.cohort = 'PANCAN', 2, greatest(by_rule.threshold, 1)))::integer
            as threshold
    from internal.cohort_sizes
    left join by_rule using (dataset, cohort)
    left join thresholds on lower(cohort_sizes.cohort) = lower(thresholds.cohort)
)

select
    dataset,
    cohort,
    chosen.n_profiled,
    chosen.n_unrestricted,
    chosen.threshold,
    coalesce(sum(counts.n_variants), 0)::bigint as n_variants,
    coalesce(sum(counts.n_variants) filter (where internal.is_rare(counts.n_donors)), 0)::bigint as n_rare,
    coalesce(sum(counts.n_variants) filter (where internal.is_recurrent(counts.n_donors, chosen.threshold)), 0)::bigint
        as n_recurrent,
    chosen.is_inferred
from chosen
left join internal.recurrence_histogram as counts using (dataset, cohort)
group by all
