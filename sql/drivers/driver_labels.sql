-- What the driver models learn from: the missense labels, with folds and weights. One row per benchmark and label.
--
-- The weight makes both labels count equally within each gene, so that knowing the gene earns nothing.
-- schema: internal
select
    benchmark,
    label_id,
    variant_id,
    gene,
    protein_change,
    is_driver,
    gene_folds.fold,
    gene_folds.cluster_fold,
    balancing_weight(is_driver, count_if(is_driver) over same_gene, count_if(not is_driver) over same_gene)::double
        as weight
from benchmark_variants
inner join internal.gene_folds using (benchmark, gene)
where is_missense_change(protein_change)
window same_gene as (partition by benchmark, gene)
