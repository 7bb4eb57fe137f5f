-- Who carries each variant. One row per counted call, and per count that an aggregated source gives.
--
-- A call names its donor. An aggregated source names nobody, and gives their number as n_unnamed.
-- So the donors of any group of rows number count(distinct donor_id) + sum(n_unnamed).
-- protein_consequence goes with protein_change: two silent SNVs in one codon can make a missense change.
-- schema: internal
with counted as (
    select * exclude (is_somatic, is_pass, is_counted) replace (consequence::so_term as consequence), 0 as n_unnamed
    from calls
    where is_counted
    union all by name
    select * rename (n_donors as n_unnamed) from internal.aggregated_counts
)

select
    *,
    coalesce(
        case when not same(protein_change, source_protein_change) then internal.term_of_change(protein_change) end,
        consequence
    ) as protein_consequence
from counted
