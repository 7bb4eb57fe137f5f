select
    benchmark,
    least(floor(entropy_bits * 10), 9) / 10 as low,
    low + 0.1 as high,
    count(*) as n_genes,
    count(*) / sum(count(*)) over (partition by benchmark) as share,
    format('{}: {:,} genes', benchmark, (sum(count(*)) over (partition by benchmark))::bigint) as name,
    'genes' as series
from gene_entropy
group by benchmark, low
order by benchmark, low
