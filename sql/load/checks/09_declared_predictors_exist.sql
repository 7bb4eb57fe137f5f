-- Correct `lower_is_worse`.
with declared as (
    select distinct unnest(lower_is_worse) as name from raw.score_files
),

known as (
    select unnest([internal.plain_predictor(written), internal.plain_predictor(predictor)]) as plain_name
    from internal.predictors
)

select format('No score source has a predictor ''{}''.', declared.name) as fault
from declared
anti join known on internal.plain_predictor(declared.name) = known.plain_name
