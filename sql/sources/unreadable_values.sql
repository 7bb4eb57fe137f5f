-- Values that were dropped because they could not be read. Their lines are loaded. One row per file, line and field.
with dropped as (
    select file_id, line, 'VAF' as field, unreadable_vaf as value from raw.records
    where unreadable_vaf is not null and variant_id is not null
    union
    select file_id, line, 'consequence' as field, terms as value from raw.records
    where consequence = 'sequence_variant' and not same(terms, 'sequence_variant') and variant_id is not null
)

select variant_files.source, variant_files.file, dropped.line, dropped.field, dropped.value
from dropped
inner join raw.variant_files using (file_id)
