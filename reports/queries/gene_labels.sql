select
    protein_change,
    if(is_driver, 'driver', 'passenger') as label,
    string_agg(benchmark, ', ' order by benchmark) as benchmarks
from benchmark_variants
where gene = $gene
group by protein_change, is_driver
order by residue_of(protein_change), protein_change
