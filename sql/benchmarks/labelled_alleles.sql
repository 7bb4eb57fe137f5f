-- The genomic alleles known for each label. One row per label and allele.
select distinct label_id, variant_id
from benchmark_claims
where variant_id is not null
