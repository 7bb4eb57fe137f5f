-- Every sample or project that a variant file names, in its lines or its header. One row per file and name.
-- materialized: table
with comments as (
    select file_id, unnest(string_split(preamble, chr(10))) as text from raw_files
    where kind = 'variants' and contains(preamble, '#sequenced_samples')
    union all
    select file_id, text from raw_records
    where skip_reason = 'comment'
),

in_headers as (
    select file_id, unnest(regexp_extract_all(text[20:], '[^\s,;"]+')) as sample, null as donor from comments
    where starts_with(ltrim(text, '"'), '#sequenced_samples')
    union all
    select
        file_id,
        unnest(list_transform(tumours, lambda tumour: if(is_placeholder(tumour.name), '', tumour.name))) as sample,
        unnest(list_transform(tumours, lambda tumour: tumour.donor)) as donor
    from raw_files
),

named as (
    select
        file_id,
        sample,
        donor,
        cancer_type,
        project,
        max(n_profiled) as n_profiled
    from raw_records
    where sample is not null or variant_id is not null
    group by all
    union all by name
    select * from in_headers
)

select distinct * from named
