-- The `scores` of evaluated variants, with their labels and strata.
select scores.*, evaluated.fold, evaluated.gene, evaluated.trinucleotide, evaluated.pentamer, evaluated.is_recurrent
from scores
inner join evaluated using (dataset, cohort, threshold, split, variant_id)
