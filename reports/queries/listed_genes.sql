select gene, string_agg(gene_list, ', ' order by gene_list) as lists, n_donors, n_profiled
from listed_gene_counts
where cohort = $cohort and dataset = $dataset
group by gene, n_donors, n_profiled
order by n_donors desc, gene asc
limit 50
