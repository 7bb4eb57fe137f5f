-- Ten folds that keep each gene whole, drawn with the project's seed. One row per benchmark and gene.
--
-- cluster_fold also keeps similar proteins together, by a loaded table of clusters or else by `proteins`.
-- The draw looks at no label.
-- schema: internal
with listed as (
    select coalesce(gene_names.gene, table_rows.fields['gene']) as gene, min(table_rows.fields['cluster']) as cluster
    from table_rows
    left join gene_names on upper(table_rows.fields['gene']) = gene_names.written
    where table_rows.kind = 'clusters'
    group by all
),

genes as (
    select genes.benchmark, genes.gene, coalesce(listed.cluster, protein_clusters.cluster, genes.gene) as cluster
    from (select distinct benchmark, gene from benchmark_variants) as genes
    left join listed on same(genes.gene, listed.gene)
    left join internal.protein_clusters on same(genes.gene, protein_clusters.gene)
)

select
    genes.*,
    (dense_rank() over (partition by genes.benchmark order by md5(concat(settings.seed, genes.gene))) % 10 + 1)::integer
        as fold,
    (
        dense_rank() over (partition by genes.benchmark order by md5(concat(settings.seed, genes.cluster))) % 10 + 1
    )::integer
        as cluster_fold
from genes
cross join raw.training_settings as settings
