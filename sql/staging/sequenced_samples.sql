-- The samples that a MAF's #sequenced_samples line, or a study's case list, says were sequenced.
-- One row per file and sample.
-- schema: internal
-- materialized: table
with comments as (
    select file_id, dataset, unnest(string_split(preamble, chr(10))) as text from raw.variant_files
    where contains(lower(preamble), '#sequenced_samples')
    union all
    select file_id, dataset, text from raw.records
    inner join raw.variant_files using (file_id)
    where skip_reason = 'comment'
),

listed as (
    select file_id, dataset, 'variants' as kind, unnest(regexp_extract_all(text[20:], '[^\s,;"]+')) as sample_id
    from comments
    where starts_with(lower(ltrim(text, '"')), '#sequenced_samples')
    union all
    select file_id, dataset, kind, sample_id from internal.sheet_rows
    where kind = 'sequenced'
)

select distinct * from listed
