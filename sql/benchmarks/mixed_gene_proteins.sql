-- The proteins of the genes that have both labels in any benchmark. One row per gene.
-- schema: internal
-- materialized: table
select gene, regexp_replace(sequence, '[^AC-IK-NP-TVWY]', 'X', 'g') as sequence
from internal.gene_proteins
semi join driver_gene_intersection using (gene)
