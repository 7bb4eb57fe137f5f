-- The benchmarks that a driver model could be trained on. Of the paper's four only DRGN is usual:
-- genes with one label have no weight, so the others would teach nothing more.
with genes as (
    select benchmark, count(distinct is_driver) = 2 as is_mixed from benchmark_variants
    where is_missense_change(protein_change)
    group by benchmark, gene
)

select
    genes.benchmark,
    count(*) filter (where genes.is_mixed) as n_mixed_genes,
    coalesce(bool_or(definitions.is_from_cohorts), false) as is_from_cohorts,
    genes.benchmark not in ('EXPDRV+ALL', 'EXPDRV+NEUT', 'EXPDRV+DEL') as is_usual
from genes
left join benchmark_definitions as definitions using (benchmark)
group by genes.benchmark
order by genes.benchmark
