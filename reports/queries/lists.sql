with carriers as (
    select gene_lists.gene_list, count(distinct calls.gene) as n_mutated, count(distinct calls.donor_id) as n_donors
    from cohort_calls as calls
    inner join gene_lists using (gene)
    where calls.cohort = $cohort and calls.dataset = $dataset and is_non_silent(calls.consequence)
    group by gene_lists.gene_list
)

select
    gene_list,
    sizes.n_genes,
    carriers.n_mutated,
    carriers.n_donors,
    (
        select count(*) from cohort_donors
        where cohort = $cohort and dataset = $dataset
    ) as n_profiled
from (
    select gene_list, count(*) as n_genes from gene_lists
    group by gene_list
) as sizes
inner join carriers using (gene_list)
order by gene_list
