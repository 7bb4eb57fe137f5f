-- The members that the files in the project's sql/cohorts select. One row per cohort and row of its file.
-- schema: internal
-- materialized: table
select null::varchar as cohort, null::varchar as dataset, null::varchar as donor_id, null::varchar as sample_id
where false
