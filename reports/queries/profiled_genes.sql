select distinct gene from driver_profiles
where gene = coalesce($gene, gene)
order by gene
