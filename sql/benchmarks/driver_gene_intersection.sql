-- The genes that have both drivers and passengers: only there can a predictor show that it knows
-- more than the gene. One row per benchmark and such gene.
select benchmark, gene, n_drivers, n_passengers
from gene_entropy
where n_drivers > 0 and n_passengers > 0
