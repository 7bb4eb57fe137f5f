-- The columns of the variant files, which can serve as features. One row per format and name.
--
-- position is the first place that the name has in any header.
-- schema: internal
-- materialized: table
select format, name, min(position) as position
from (
    select format, unnest(columns) as name, generate_subscripts(columns, 1) as position from raw.variant_files
) as named
group by format, name
