-- The classes of every SNV with two bases on each side, so that models can look them up instead of
-- working them out row by row. One row per change: five bases, then the new base.
-- materialized: table
with bases as (
    select unnest(['A', 'C', 'G', 'T', 'N']) as base
),

pairs as (
    select one.base || other.base as pair from bases as one
    cross join bases as other
),

changes as (
    select before.pair || ref.base || after.pair as context, alt.base as alt
    from pairs as before
    cross join pairs as after
    cross join bases as ref
    cross join bases as alt
    where ref.base != alt.base and 'N' not in (ref.base, alt.base)
)

select
    context || alt as change, substitution(context, alt, 1) as trinucleotide, substitution(context, alt, 2) as pentamer
from changes
