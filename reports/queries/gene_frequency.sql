select *, format('{:,}/{:,}', n_donors, n_profiled) as label, concat(cancer_type, ' (', dataset, ')') as name
from gene_frequency($gene)
