-- The residues that have a label in any benchmark. One row per gene.
-- schema: internal
select gene, list(distinct residue_of(protein_change)) as residues
from benchmark_variants
where protein_change is not null
group by gene
