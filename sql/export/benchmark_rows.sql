-- A benchmark's labels with their folds and gene-balancing weights.
-- takes: nothing
select
    labelled.variant_id,
    labelled.label_id,
    labelled.gene,
    labelled.protein_change,
    labelled.is_driver,
    gene_folds.fold,
    gene_folds.cluster_fold,
    balancing_weight(labelled.is_driver, gene_entropy.n_drivers, gene_entropy.n_passengers) as weight
from benchmark_variants as labelled
inner join internal.gene_folds using (benchmark, gene)
inner join gene_entropy using (benchmark, gene)
where labelled.benchmark = $benchmark
