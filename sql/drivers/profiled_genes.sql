-- The two genes with most drivers, whose scores the report draws along the protein. One row per gene.
-- schema: internal
select gene from driver_gene_intersection
semi join internal.gene_proteins using (gene)
semi join internal.driver_models using (benchmark)
group by gene
order by max(n_drivers) desc, gene asc
limit 2
