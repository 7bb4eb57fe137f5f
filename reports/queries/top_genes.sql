select
    cohort_names.name,
    genes.gene,
    genes.n_donors,
    genes.n_profiled,
    genes.n_donors / genes.n_profiled as share,
    concat(genes.n_donors, '/', genes.n_profiled) as label
from cohort_gene_counts as genes
inner join internal.cohort_names using (dataset, cohort)
where if($cohort = 'PANCAN', cohort != 'PANCAN' and cohort_names.size_rank <= 19, cohort = $cohort)
qualify row_number() over (partition by cohort_names.name order by genes.n_donors desc, genes.gene asc) <= 8
order by cohort_names.name asc, genes.n_donors desc, genes.gene asc
