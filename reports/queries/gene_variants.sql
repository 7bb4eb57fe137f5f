select variant_id, consequence, protein_change, dataset, cancer_type, n_donors, n_other_change, n_profiled
from gene_variants($gene)
order by n_donors desc, variant_id asc, dataset asc, cancer_type asc
limit 100
