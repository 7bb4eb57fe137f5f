-- NONREC. Variants with one donor, in every dataset that has them. One row per change and allele.
select gene, protein_change, variant_id
from internal.cohort_changes
where is_rare
