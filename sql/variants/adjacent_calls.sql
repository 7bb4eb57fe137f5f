-- Passing SNVs with another right beside them in the same sample: often one change, written as two.
-- One row per dataset, sample and variant.
--
-- In one codon, the protein change of each is not what the tumour has: two SNVs make V600K, not V600E.
-- materialized: table
-- refreshed by: position
with snvs as not materialized (
    select dataset, sample_id, variant_id, chrom, pos, gene, protein_change from internal.sample_records
    where is_pass and is_snv(ref, alt)
),

pairs as (
    select
        one.dataset,
        one.sample_id,
        unnest([one.variant_id, other.variant_id]) as variant_id,
        one.gene = other.gene and residue_of(one.protein_change) = residue_of(other.protein_change) as is_same_codon
    from snvs as one
    inner join snvs as other
        on
            one.pos + 1 = other.pos and one.chrom = other.chrom
            and one.sample_id = other.sample_id and one.dataset = other.dataset
)

select dataset, sample_id, variant_id, coalesce(bool_or(is_same_codon), false) as is_same_codon
from pairs
group by dataset, sample_id, variant_id
