-- Who carries each variant. One row per counted call, and per count that an aggregated source gives.
--
-- A call names its donor. An aggregated source names nobody, and gives their number as n_unnamed.
-- So the donors of any group of rows number count(distinct donor_id) + sum(n_unnamed).
-- schema: internal
select * exclude (is_somatic, is_pass, is_counted) replace (consequence::so_term as consequence), 0 as n_unnamed
from calls
where is_counted
union all by name
select * rename (n_donors as n_unnamed) from internal.aggregated_counts
