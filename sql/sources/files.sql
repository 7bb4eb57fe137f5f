-- Every file that was loaded, with its checksum and settings. One row per file.
-- schema: internal
select * from raw.table_files
union all by name
select * from raw.variant_files
union all by name
select * from raw.score_files
