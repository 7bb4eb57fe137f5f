-- The rank-sum tests and effect sizes of Raimondi et al. One row per benchmark and contrast.
--
-- 'entropy' sets the benchmark's genes against DRGN's (their Figure 1). 'log_odds' sets its passengers
-- against its drivers, each standing for its gene's log-odds (their Figure 2).
-- The test is two-sided, by the normal approximation with no correction for ties, as SciPy's ranksums.
with samples as (
    select others.benchmark, 'entropy' as contrast, genes.benchmark != 'DRGN' as label, genes.entropy_bits as value
    from (
        select distinct benchmark from benchmark_variants
        where benchmark != 'DRGN'
    ) as others
    inner join gene_entropy as genes on genes.benchmark in (others.benchmark, 'DRGN')
    union all
    select benchmark, 'log_odds' as contrast, not benchmark_variants.is_driver as label, gene_entropy.log_odds as value
    from benchmark_variants
    inner join gene_entropy using (benchmark, gene)
),

ranked as (
    select
        *,
        rank() over (partition by benchmark, contrast order by round(value, 12))
        + (count(*) over (partition by benchmark, contrast, round(value, 12)) - 1) / 2 as mid_rank
    from samples
),

sums as (
    select
        benchmark,
        contrast,
        count(*) filter (where label) as n_first,
        count(*) filter (where not label) as n_second,
        sum(mid_rank) filter (where label) as rank_sum,
        avg(value) filter (where label) - avg(value) filter (where not label) as difference,
        n_first * var_pop(value) filter (where label) + n_second * var_pop(value) filter (where not label) as squares
    from ranked
    group by benchmark, contrast
)

select
    benchmark,
    contrast,
    n_first,
    n_second,
    (rank_sum - n_first * (n_first + n_second + 1) / 2) / sqrt(n_first / 12 * n_second * (n_first + n_second + 1))
        as z_score,
    2 * internal.normal_tail(abs(z_score)) as p_value,
    difference / nullif(sqrt(squares / nullif(n_first + n_second - 2, 0)), 0) as cohens_d
from sums
where n_second > 0
