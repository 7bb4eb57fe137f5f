-- The files that the driver models learn from. One row per file.
-- schema: internal
-- materialized: table
select file, sha256 from internal.files
where kind != 'genes'
