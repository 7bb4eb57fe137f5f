with binned as (
    select
        benchmark,
        floor(log_odds * 2) / 2 as low,
        unnest(['drivers', 'passengers']) as series,
        unnest([n_drivers, n_passengers]) as n
    from gene_entropy
)

select
    benchmark,
    series,
    low,
    low + 0.5 as high,
    sum(n)::bigint as n_variants,
    sum(n) / sum(sum(n)) over (partition by benchmark, series) as share,
    format('{}: {:,} variants', benchmark, (sum(sum(n)) over (partition by benchmark))::bigint) as name
from binned
group by benchmark, series, low
order by benchmark, series, low
