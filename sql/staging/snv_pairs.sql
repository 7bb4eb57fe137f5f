-- Passing SNVs of one sample that lie one or two bases apart. One row per dataset, sample and ordered pair.
-- schema: internal
-- materialized: table
-- refreshed by: position
with snvs as not materialized (
    select dataset, sample_id, chrom, pos, ref, alt from internal.records
    inner join internal.file_samples using (file_id, sample)
    where is_pass and is_snv(ref, alt)
),

pairs as (
    select
        one.dataset,
        one.sample_id,
        one.distance,
        internal.variant_key(one.chrom, one.pos, one.ref, one.alt) as first_id,
        internal.variant_key(other.chrom, other.pos, other.ref, other.alt) as second_id
    from (select *, unnest([1, 2]) as distance from snvs) as one
    inner join snvs as other
        on
            one.pos + one.distance = other.pos and one.chrom = other.chrom
            and one.sample_id = other.sample_id and one.dataset = other.dataset
)

select distinct
    dataset,
    sample_id,
    unnest([first_id, second_id]) as variant_id,
    unnest([second_id, first_id]) as other_variant_id,
    distance
from pairs
