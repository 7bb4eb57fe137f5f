-- REC. Variants with more donors than the PANCAN threshold, in any dataset. One row per change and allele.
select gene, protein_change, variant_id
from internal.cohort_changes
where is_recurrent
