-- How much of each benchmark's labels the gene gives away. One row per benchmark.
--
-- Each ratio is a conditional entropy over the labels' own: 1 if the condition tells nothing, 0 if it tells all.
-- Raimondi et al. condition on the gene's status (has it any driver?). Its identity tells more.
with by_status as (
    select benchmark, count(*) as n_variants, entropy(is_driver) as entropy_bits
    from (select *, bool_or(is_driver) over (partition by benchmark, gene) as status from benchmark_variants) as marked
    group by benchmark, status
),

given_status as (
    select benchmark, weighted_avg(entropy_bits, n_variants) as status_bits from by_status
    group by benchmark
),

given_gene as (
    select
        benchmark,
        count(*) as n_genes,
        count(*) filter (where n_drivers > 0 and n_passengers > 0) as n_mixed_genes,
        weighted_avg(entropy_bits, n_variants) as gene_bits
    from gene_entropy
    group by benchmark
),

overall as (
    select benchmark, count(*) as n_variants, count(*) filter (where is_driver) as n_drivers, entropy(is_driver) as bits
    from benchmark_variants
    group by benchmark
)

select
    benchmark,
    overall.n_variants,
    overall.n_drivers,
    given_gene.n_genes,
    given_gene.n_mixed_genes,
    overall.bits as entropy_bits,
    abs(given_status.status_bits) / overall.bits as entropy_ratio_given_status,
    given_gene.gene_bits / overall.bits as entropy_ratio_given_gene
from overall
inner join given_status using (benchmark)
inner join given_gene using (benchmark)
