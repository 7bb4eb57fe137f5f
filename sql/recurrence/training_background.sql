-- `background_counts` as the models learnt from them. One row per dataset, cohort and key.
-- schema: internal
-- materialized: table
select * from internal.background_counts
semi join internal.trained_sets using (dataset)
