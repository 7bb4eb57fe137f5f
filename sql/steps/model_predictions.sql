-- The `scores` of balanced variants, with their labels and strata.
select
    scores.*,
    if(balanced.fold = 11, 'test', 'cv') as split,
    balanced.fold,
    balanced.gene,
    balanced.trinucleotide,
    balanced.pentamer,
    balanced.is_recurrent
from scores
inner join balanced using (dataset, cohort, threshold, variant_id)
