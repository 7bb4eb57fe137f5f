-- As many rare variants as recurrent ones, in each fold. One row per dataset, cohort, threshold and variant.
--
-- Every model and baseline is scored on these sets, and the paper's protocol learns from them too.
-- schema: internal
-- materialized: table
with labelled as (
    select
        drawn_variants.* exclude (draw_rank),
        tried_thresholds.threshold,
        internal.is_recurrent(drawn_variants.n_donors, tried_thresholds.threshold) as is_recurrent,
        internal.is_rare(drawn_variants.n_donors) as is_rare
    from internal.drawn_variants
    inner join internal.tried_thresholds using (dataset, cohort)
)

select * from labelled
where is_rare or is_recurrent
window own_fold as (partition by dataset, cohort, threshold, fold)
qualify
    row_number() over (partition by dataset, cohort, threshold, fold, is_recurrent order by draw)
    <= least(count_if(is_recurrent) over own_fold, count_if(is_rare) over own_fold)
