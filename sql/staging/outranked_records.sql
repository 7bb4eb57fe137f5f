-- Where several lines annotate one variant, those whose annotation is not taken for it. One row per such record.
-- schema: internal
-- materialized: table
-- refreshed by: position
with repeated as (
    select variant_id from internal.records
    where is_first_carrier
    group by variant_id
    having count(*) > 1
)

select file_id, line, part, variant_id
from internal.records
semi join repeated using (variant_id)
where is_first_carrier
qualify row_number() over (partition by variant_id order by internal.annotation_order(records), file_id, line, part) > 1
