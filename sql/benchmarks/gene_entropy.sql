-- How mixed each gene's labels are. One row per benchmark and gene.
--
-- At 0 bits the gene alone gives the label away; 1 bit is an even mix. Each variant counts once.
-- log_odds is the natural logarithm of drivers over passengers, with one added to each to keep it finite.
select
    benchmark,
    gene,
    count(*) as n_variants,
    count(*) filter (where is_driver) as n_drivers,
    count(*) filter (where not is_driver) as n_passengers,
    abs(entropy(is_driver)) as entropy_bits,
    ln((n_drivers + 1) / (n_passengers + 1)) as log_odds
from benchmark_variants
group by benchmark, gene
