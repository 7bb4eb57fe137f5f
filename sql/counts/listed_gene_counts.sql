-- The mutated genes that are on a loaded gene list, such as known drivers.
-- One row per list, dataset, cohort and gene.
select gene_lists.gene_list, gene_lists.role, cohort_gene_counts.*
from cohort_gene_counts
inner join gene_lists using (gene)
