-- How often each amino-acid change is seen in all genes, each variant once. One row per change.
--
-- rate is relative to how common the wild-type amino acid is in `proteins`; share is of its own changes.
-- schema: internal
with seen as (
    select
        left(protein_change, 1) as wild_type, right(protein_change, 1) as mutant, count(distinct variant_id) as n_seen
    from internal.records
    where consequence = 'missense_variant' and is_pass and protein_change is not null
    group by wild_type, mutant
),

common as (
    select letters.wild_type, sum(strlen(sequence) - strlen(replace(sequence, letters.wild_type, ''))) as n_residues
    from (select distinct wild_type from seen) as letters
    cross join internal.gene_proteins
    group by letters.wild_type
)

select
    seen.wild_type,
    seen.mutant,
    seen.n_seen / sum(seen.n_seen) over () / nullif(common.n_residues, 0)
    * (select sum(n_residues) from common) as rate,
    seen.n_seen / sum(seen.n_seen) over (partition by seen.wild_type) as share
from seen
left join common on same(seen.wild_type, common.wild_type)
