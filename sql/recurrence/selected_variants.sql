-- The rows of `variant_excess` with a q-value under 0.05, for the report. One row per dataset, cohort and variant.
-- schema: internal
-- materialized: table
select * from variant_excess
where q_value < 0.05
