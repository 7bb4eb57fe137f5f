-- The files that a dataset's recurrence models learn from. One row per file.
-- schema: internal
-- materialized: table
select dataset, file, sha256 from raw.variant_files
union all
select dataset, file, sha256 from raw.table_files
where kind = 'samples'
