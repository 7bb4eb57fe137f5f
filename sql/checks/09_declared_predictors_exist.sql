-- Correct `lower_is_worse`.
with declared as (
    select distinct unnest(lower_is_worse) as name from raw_files
    where kind = 'scores'
),

known as (
    select unnest([plain_predictor(written), plain_predictor(predictor)]) as plain_name from predictors
)

select format('No score source has a predictor ''{}''.', declared.name) as fault
from declared
anti join known on plain_predictor(declared.name) = known.plain_name
