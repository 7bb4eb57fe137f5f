-- The variants that the training sets are taken from. One row per dataset, cohort and variant.
--
-- Most variants are rare, and no set needs them all: in each fold, this has all that are not rare, and as many
-- rare ones, or 600 if that is more. draw_rank numbers each of the two kinds in the order of its draw.
-- Each fold is drawn on its own, so that no count in a held-out fold shapes what a model learns from.
-- schema: internal
-- materialized: table
with sizes as (
    select dataset, cohort, fold, greatest(count_if(not internal.is_rare(n_donors)), 600) as n_wanted
    from internal.training_variants
    group by dataset, cohort, fold
),

ranked as (
    select
        *, row_number() over (partition by dataset, cohort, fold, internal.is_rare(n_donors) order by draw) as draw_rank
    from internal.training_variants
)

select ranked.* from ranked
inner join sizes using (dataset, cohort, fold)
where ranked.draw_rank <= sizes.n_wanted
