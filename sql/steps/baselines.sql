-- What the mutational context alone predicts for each variant in `evaluated`.
--
-- The score compares how common the variant's context is among the recurrent and the rare variants of
-- the training folds: all but the variant's own and the test fold (an outside variant is in fold 0).
-- Thin contexts borrow from wider ones:
-- a trinucleotide from all variants, a pentamer from its trinucleotide.
with runs as (
    select dataset, cohort, threshold from training_runs
    where reason is null
),

by_count as (
    select dataset, cohort, fold, trinucleotide, pentamer, least(n_donors, 1000) as n_donors, count(*) as n_variants
    from examples
    where fold < 11 and trinucleotide is not null
    group by all
),

counts as (
    select
        runs.*,
        by_count.fold,
        by_count.trinucleotide,
        by_count.pentamer,
        coalesce(sum(by_count.n_variants) filter (where by_count.n_donors > runs.threshold), 0) as n_recurrent,
        coalesce(sum(by_count.n_variants) filter (where by_count.n_donors = 1), 0) as n_rare
    from by_count
    inner join runs using (dataset, cohort)
    group by all
),

training as (
    select
        counts.dataset,
        counts.cohort,
        counts.threshold,
        folds.fold,
        case grouping(counts.trinucleotide, counts.pentamer)
            when 3 then 'all' when 1 then counts.trinucleotide else counts.pentamer
        end as context,
        sum(counts.n_recurrent) as n_recurrent,
        sum(counts.n_recurrent + counts.n_rare) as n_variants
    from counts
    inner join range(0, 12) as folds (fold) on counts.fold != folds.fold
    group by
        counts.dataset, counts.cohort, counts.threshold, folds.fold,
        rollup (counts.trinucleotide, counts.pentamer)
),

rates as (
    select
        evaluated.*,
        (overall.n_recurrent + 0.5) / (overall.n_variants + 1) as base_rate,
        shrunk_rate(three.n_recurrent, three.n_variants, base_rate) as trinucleotide_rate,
        shrunk_rate(five.n_recurrent, five.n_variants, trinucleotide_rate) as pentamer_rate
    from evaluated
    inner join (
        select * from training
        where context = 'all'
    ) as overall
        using (dataset, cohort, threshold, fold)
    left join (select * rename (context as trinucleotide) from training) as three
        using (dataset, cohort, threshold, fold, trinucleotide)
    left join (select * rename (context as pentamer) from training) as five
        using (dataset, cohort, threshold, fold, pentamer)
)

select
    dataset,
    cohort,
    unnest(['trinucleotide', 'pentamer']) as model,
    threshold,
    split,
    variant_id,
    unnest([balanced_probability(trinucleotide_rate, base_rate), balanced_probability(pentamer_rate, base_rate)])
        as score
from rates
