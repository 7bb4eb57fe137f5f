-- How well each predictor tells drivers from passengers, among the variants that it scores.
-- One row per benchmark, predictor and balance.
--
-- Gene balance gives both labels equal weight in each gene, so that knowing the gene earns nothing.
-- Intervals hold 95% of resamples of whole genes.
-- materialized: table
select
    benchmark,
    predictor,
    balance,
    estimates.n_variants,
    estimates.coverage,
    estimates.n_mixed_genes,
    estimates.auc,
    intervals.auc_low,
    intervals.auc_high,
    estimates.auprc,
    intervals.auprc_low,
    intervals.auprc_high,
    estimates.mixed_gene_auc,
    estimates.within_gene_auc,
    estimates.auc_drop,
    estimates.note
from internal.predictor_estimates as estimates
left join internal.predictor_intervals as intervals using (benchmark, predictor, balance)
