-- What the mutational context alone predicts for each scored variant. One row per such variant and baseline.
--
-- The score compares how common the variant's context is among the recurrent and the rare variants of the folds that
-- a model would learn from; the test fold is never among them. Fold 0 stands for another dataset's variants.
-- Thin contexts borrow from wider ones: a trinucleotide from all variants, a pentamer from its trinucleotide.
-- schema: internal
with as_written as (
    select
        own.dataset,
        own.cohort,
        own.fold,
        own.n_donors,
        internal.middle_bases(records.context, 2) as bases,
        records.alt,
        count(*) as n_variants
    from internal.training_variants as own
    inner join internal.records using (file_id, line, variant_id)
    where own.split = 'cv' and records.is_first_carrier and records.context is not null
    group by all
),

classes as (
    select *, substitution(bases, alt, 1) as trinucleotide, substitution(bases, alt, 2) as pentamer
    from (select distinct bases, alt from as_written) as changes
),

counts as (
    select
        dataset,
        cohort,
        runs.threshold,
        as_written.fold,
        classes.trinucleotide,
        classes.pentamer,
        coalesce(sum(as_written.n_variants) filter (where internal.is_recurrent(n_donors, runs.threshold)), 0)
            as n_recurrent,
        coalesce(sum(as_written.n_variants) filter (where internal.is_rare(n_donors)), 0) as n_rare
    from as_written
    inner join classes using (bases, alt)
    inner join internal.planned_runs as runs using (dataset, cohort)
    where runs.reason is null and classes.trinucleotide is not null
    group by all
),

learnt as (
    select
        counts.dataset,
        counts.cohort,
        counts.threshold,
        coalesce(training_folds.held_out, 0) as fold,
        case grouping(counts.trinucleotide, counts.pentamer)
            when 3 then 'all' when 1 then counts.trinucleotide else counts.pentamer
        end as context,
        sum(counts.n_recurrent) as n_recurrent,
        sum(counts.n_recurrent + counts.n_rare) as n_variants
    from counts
    inner join internal.training_folds on list_contains(training_folds.folds, counts.fold)
    group by
        counts.dataset, counts.cohort, counts.threshold, training_folds.held_out,
        rollup (counts.trinucleotide, counts.pentamer)
),

rates as (
    select
        scored_variants.*,
        (overall.n_recurrent + 0.5) / (overall.n_variants + 1) as base_rate,
        internal.shrunk_rate(three.n_recurrent, three.n_variants, base_rate) as trinucleotide_rate,
        internal.shrunk_rate(five.n_recurrent, five.n_variants, trinucleotide_rate) as pentamer_rate
    from internal.scored_variants
    inner join (
        select * from learnt
        where context = 'all'
    ) as overall
        using (dataset, cohort, threshold, fold)
    left join (select * rename (context as trinucleotide) from learnt) as three
        using (dataset, cohort, threshold, fold, trinucleotide)
    left join (select * rename (context as pentamer) from learnt) as five
        using (dataset, cohort, threshold, fold, pentamer)
)

select
    dataset,
    cohort,
    unnest(['trinucleotide', 'pentamer']) as model,
    threshold,
    split,
    variant_id,
    -- Rounding lets equal rates tie, whatever the order of the arithmetic.
    round(internal.at_base_rate(unnest([trinucleotide_rate, pentamer_rate]), base_rate, 0.5), 12) as score
from rates
