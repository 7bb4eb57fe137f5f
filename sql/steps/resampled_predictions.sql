-- `weighted_predictions` with its genes numbered, for resampling.
select
    *,
    is_recurrent as label,
    dense_rank() over (partition by dataset, cohort, threshold, split order by coalesce(gene, variant_id)) - 1
        as gene_number,
    count(distinct coalesce(gene, variant_id)) over (partition by dataset, cohort, threshold, split) as n_genes
from weighted_predictions
semi join (
    select * from training_runs
    where is_chosen
) as chosen
    using (dataset, cohort, threshold)
