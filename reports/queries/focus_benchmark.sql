-- The benchmarks that are drawn in detail. DRGN stands for the paper's four.
select benchmark, n_variants, n_mixed_genes from benchmark_summary
semi join predictor_metrics using (benchmark)
where benchmark not in ('EXPDRV+ALL', 'EXPDRV+NEUT', 'EXPDRV+DEL')
    or not exists (
        select 1 from benchmark_variants
        where benchmark = 'DRGN'
    )
order by n_mixed_genes / n_genes desc, n_variants desc, benchmark asc
limit 3
