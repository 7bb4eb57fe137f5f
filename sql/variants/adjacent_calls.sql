-- Passing SNVs with another right beside them in the same sample: often one change, written as two.
-- One row per dataset, sample and variant.
--
-- In one codon, the protein change of each is not what the tumour has: two SNVs make V600K, not V600E.
-- materialized: table
with places as (
    select (hash(chrom) >> 2)::bigint + pos as place from raw_records
    where sample is not null
),

-- Few positions have a neighbour in any sample; finding those first keeps the join below small.
crowded as (
    select unnest([one.place, one.place + 1]) as place
    from places as one
    semi join places as other on one.place + 1 = other.place
),

near as (
    select
        file_samples.dataset,
        file_samples.sample_id,
        snvs.variant_id,
        snvs.chrom,
        snvs.pos,
        snvs.gene,
        snvs.protein_change
    from (select * from raw_records semi join crowded on (hash(chrom) >> 2)::bigint + pos = place) as snvs
    inner join file_samples using (file_id, sample)
    where snvs.is_pass and snvs.variant_id is not null and is_snv(snvs.ref, snvs.alt)
),

neighbours as (
    select *, unnest([pos - 1, pos + 1]) as beside from near
)

select
    one.dataset,
    one.sample_id,
    one.variant_id,
    coalesce(
        bool_or(one.gene = other.gene and residue_of(one.protein_change) = residue_of(other.protein_change)), false
    ) as is_same_codon
from near as one
inner join neighbours as other
    on
        one.dataset = other.dataset and one.sample_id = other.sample_id
        and one.chrom = other.chrom and one.pos = other.beside
group by one.dataset, one.sample_id, one.variant_id
