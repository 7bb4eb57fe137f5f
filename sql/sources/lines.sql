-- The stored lines of all files. One row per line, and per further allele or sample of a line.
-- schema: internal
select file_id, line, part, skip_reason, fault, text from raw.records
union all
select file_id, line, 1 as part, skip_reason, fault, text from raw.table_lines
union all
select file_id, line, 1 as part, skip_reason, fault, text from raw.score_lines
