-- The `held_out_scores` of evaluated variants, with their labels and strata.
select scores.*, evaluated.fold, evaluated.gene, evaluated.trinucleotide, evaluated.pentamer, evaluated.is_recurrent
from held_out_scores as scores
inner join evaluated using (dataset, cohort, threshold, split, variant_id)
