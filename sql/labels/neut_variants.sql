-- NEUT. Neutral germline variants from humsavar, not linked to a cancer. One row per change and allele.
select distinct gene, protein_change, variant_id
from labels
where label_set = 'NEUT' and reason is null
