-- The residues of each gene's protein. One row per gene and position.
-- schema: internal
select gene, generate_subscripts(letters, 1) as place, unnest(letters) as amino_acid
from (select gene, string_split(sequence, '') as letters from internal.gene_proteins) as spelled
