-- Every predictor's score for each benchmark's labels. One row per benchmark, predictor and label that it scores.
--
-- The two dummies of Raimondi et al. know only the gene, and read it from the benchmark's own labels:
-- they show what that shortcut is worth. dummy says whether the gene has any driver; dummy_log_odds ranks
-- genes by their odds of a driver, here as the share of drivers, which keeps the order and stays finite.
-- schema: internal
with genes as (
    select
        *,
        dense_rank() over (partition by benchmark order by gene) - 1 as gene_number,
        count(*) over (partition by benchmark) as n_genes
    from gene_entropy
),

labelled as (
    select benchmark_variants.*, genes.gene_number, genes.n_genes, genes.n_drivers / genes.n_variants as driver_share
    from benchmark_variants
    inner join genes using (benchmark, gene)
),

scored as (
    select labelled.*, label_scores.predictor, label_scores.score from labelled
    inner join internal.label_scores using (label_id)
    union all
    select labelled.*, driver_predictions.predictor, driver_predictions.score from labelled
    inner join internal.driver_predictions using (benchmark, label_id)
    union all
    select *, unnest(['dummy', 'dummy_log_odds']) as predictor, unnest([ceil(driver_share), driver_share]) as score
    from labelled
)

select benchmark, predictor, label_id, gene, protein_change, is_driver, score, gene_number, n_genes
from scored
