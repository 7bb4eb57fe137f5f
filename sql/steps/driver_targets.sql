-- A benchmark's missense labels, with their folds and gene-balancing weights.
select
    row_number() over (order by label_id) as number,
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
inner join gene_folds using (benchmark, gene)
where benchmark = $benchmark and is_missense_change(protein_change)
window same_gene as (partition by gene)
