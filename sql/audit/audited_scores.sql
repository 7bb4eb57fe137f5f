-- Each score under each balance, in the columns that `ranking_metrics` and resampling read.
-- schema: internal
-- materialized: table
select
    benchmark,
    predictor,
    label_id,
    gene_number,
    n_genes,
    is_driver as label,
    score,
    gene_weight,
    unnest(if(gene_weight > 0, ['none', 'gene'], ['none'])) as balance,
    if(balance = 'gene', gene_weight, 1) as weight
from internal.weighted_scores
