-- Where each variant from another build came from and went. One row per source and original variant.
--
-- A variant that could not be lifted has a reason and no variant_id; one that `keep` left out is not listed.
with moved as (
    select file_id, string_split(source_variant, chr(9)) as origin, consequence, is_pass, variant_id, skip_reason
    from raw.records
    where source_variant is not null and (variant_id is not null or starts_with(skip_reason, 'liftover'))
)

select
    variant_files.source,
    moved.origin[1] as source_build,
    moved.origin[2] as source_chrom,
    moved.origin[3]::integer as source_pos,
    moved.origin[4] as source_ref,
    moved.origin[5] as source_alt,
    min(moved.consequence)::varchar as consequence,
    bool_or(moved.is_pass) as is_pass,
    moved.origin[6] as strand,
    moved.variant_id,
    moved.skip_reason as reason
from moved
inner join raw.variant_files using (file_id)
group by all
