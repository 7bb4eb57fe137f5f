-- The loaded predictors, and which way their scores point. One row per file and predictor.
--
-- Lower is worse where the source says so, or where the name is one of a few well-known such scores
-- and the values are not ranks. A score is never turned because it would then do better.
-- Two sources' predictors of one name stay apart, each under its source's name too.
-- schema: internal
-- materialized: table
with named as (
    select file_id, unnest(list_transform(scores, lambda entry: entry.predictor)) as written from raw.score_lines
    union distinct
    select file_id, nullif(unnest(list_transform(score_columns, lambda entry: entry.predictor)), '') as written
    from raw.score_files
),

titles as (
    select fields['code'] as written, min(fields['name']) as title from table_rows
    where kind = 'predictor_names'
    group by fields['code']
)

select
    score_files.file_id,
    score_files.source,
    named.written,
    coalesce(titles.title, named.written) || if(
        count(distinct score_files.source) over (partition by coalesce(titles.title, named.written)) > 1
        or named.written in ('dummy', 'dummy_log_odds', 'somaticsql', 'somaticsql_no_cohort'),
        ' (' || score_files.source || ')',
        ''
    ) as predictor,
    case
        when list_has_any(
                list_transform(score_files.lower_is_worse, lambda name: internal.plain_predictor(name)),
                [internal.plain_predictor(named.written), internal.plain_predictor(titles.title)]
            ) then 'declared'
        when score_files.is_ranked or len(score_files.lower_is_worse) = 0 then null
        when internal.plain_predictor(named.written) in (
                'sift', 'sift4g', 'fathmm', 'provean', 'esm1b', 'popeve', 'lrt'
            )
            then 'known'
    end as turned_because,
    turned_because is not null as is_lower_worse
from named
inner join raw.score_files using (file_id)
left join titles using (written)
where named.written is not null
