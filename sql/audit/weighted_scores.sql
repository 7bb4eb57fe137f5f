-- `scored_labels` with the weight that balances each gene. One row per benchmark, predictor and label.
--
-- The weights are worked out among the variants that the predictor scores.
-- schema: internal
select
    *,
    balancing_weight(is_driver, count_if(is_driver) over same_gene, count_if(not is_driver) over same_gene)
        as gene_weight
from internal.scored_labels
window same_gene as (partition by benchmark, predictor, gene_number)
