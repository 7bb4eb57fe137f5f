-- The labelled changes of each benchmark. One row per benchmark and label.
--
-- label_id is the allele for a table that gives one, and else the gene and protein change.
-- materialized: table
select * exclude (reason)
from internal.benchmark_candidates
where reason is null
