-- The labels that the files in the project's sql/benchmarks select. One row per benchmark and row of its file.
-- schema: internal
-- materialized: table
select
    null::varchar as benchmark,
    null::varchar as gene,
    null::varchar as protein_change,
    null::varchar as variant_id,
    null::boolean as is_driver
where false
