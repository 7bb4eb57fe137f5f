select variant_id, consequence, protein_change, dataset, cancer_type, n_donors, n_adjacent, n_profiled
from gene_variants($gene)
limit 100
