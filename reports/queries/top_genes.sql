select
    cohort_names.name,
    genes.gene,
    genes.n_donors,
    genes.n_profiled,
    genes.n_donors / genes.n_profiled as share,
    concat(genes.n_donors, '/', genes.n_profiled) as label
from gene_donor_counts as genes
inner join cohort_names on genes.dataset = cohort_names.dataset and genes.cancer_type = cohort_names.cohort
qualify row_number() over (partition by cohort_names.name order by genes.n_donors desc, genes.gene) <= 8
order by cohort_names.name asc, genes.n_donors desc, genes.gene asc
