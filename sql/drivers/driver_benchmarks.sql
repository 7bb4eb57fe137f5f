-- The benchmarks that a driver model could be trained on. One row per benchmark.
--
-- By default we train on only one of the paper's four, DRGN: genes with one label have no weight, so the others would
-- teach nothing more. Where the labels come from donor counts, a model that saw those counts would be shown its answer.
-- schema: internal
with genes as (
    select benchmark, count(distinct is_driver) = 2 as is_mixed from internal.driver_labels
    group by benchmark, gene
),

from_counts as (
    select benchmark from raw.benchmark_definitions
    where is_from_counts
    union all
    select benchmark from raw.benchmark_files
    where is_from_counts
)

select
    benchmark,
    count_if(is_mixed) as n_mixed_genes,
    benchmark in (select benchmark from from_counts) as is_from_counts,
    benchmark not in ('EXPDRV+ALL', 'EXPDRV+NEUT', 'EXPDRV+DEL') as is_default
from genes
group by benchmark
