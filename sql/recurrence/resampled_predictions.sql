-- `weighted_predictions` of the saved models, with their genes numbered, for resampling.
-- schema: internal
select
    *,
    is_recurrent as label,
    dense_rank() over (partition by dataset, cohort, threshold, split order by coalesce(gene, variant_id)) - 1
        as gene_number,
    count(distinct coalesce(gene, variant_id)) over (partition by dataset, cohort, threshold, split) as n_genes
from internal.weighted_predictions
semi join (
    select * from training_runs
    where is_chosen
) as chosen
    using (dataset, cohort, threshold)
