-- The benchmark that is drawn in detail: the one whose genes most often have both labels.
select benchmark, n_variants, n_mixed_genes from benchmark_summary
semi join predictor_metrics using (benchmark)
order by n_mixed_genes / n_genes desc, n_variants desc, benchmark asc
limit 1
