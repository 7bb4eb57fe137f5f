-- Lines were lost in loading. This is a fault in somaticsql: please report it.
select format('{}: {} lines, of which {} are accounted for.', file, n_lines, n_accounted) as fault
from (select *, n_loaded + n_merged + n_filtered + n_rejected as n_accounted from load_summary) as totals
where n_lines != n_accounted
