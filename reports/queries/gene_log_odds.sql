select
    benchmark,
    floor(log_odds * 2) / 2 as low,
    low + 0.5 as high,
    count(*) as n_genes,
    count(*) / sum(count(*)) over (partition by benchmark) as share,
    format('{}: {:,} genes', benchmark, (sum(count(*)) over (partition by benchmark))::bigint) as name,
    'genes' as series
from gene_entropy
group by benchmark, low
order by benchmark, low
