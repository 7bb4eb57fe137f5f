-- The genomic alleles known for each label. One row per label and allele.
-- schema: internal
select distinct label_id, variant_id
from internal.benchmark_claims
where variant_id is not null
