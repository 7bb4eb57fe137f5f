-- EXPDRV needs CGI's catalogue; NEUT, DEL and ALL need humsavar; REC and NONREC need variants;
-- SYNTH needs variants in `synth_cohort`, `genome` and `gene_model`.
select format('The benchmark {} lacks drivers or passengers.', benchmark) as fault
from raw.benchmark_definitions
anti join benchmark_variants using (benchmark)
where benchmark not in ('EXPDRV+ALL', 'EXPDRV+NEUT', 'EXPDRV+DEL', 'DRGN')
