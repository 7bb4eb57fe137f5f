-- The variants that can have more than one call. One row per such variant.
--
-- Most variants are seen once. Their count needs no grouping, which keeps the counts quick as views.
-- materialized: table
select variant_id from superseded_records
union distinct
select variant_id from raw_records
where not is_lead and sample is not null and variant_id is not null
