-- The genes that each panel covers. One row per panel and gene. A gene list serves as a panel too.
--
-- Where a panel's list is not loaded, its genes are inferred: they are those with a call in any of its samples.
-- That misses genes in which nobody has one, so a rarely mutated gene can get too small a denominator.
-- schema: internal
-- materialized: table
with unlisted as (
    select file_id, sample, panel from internal.file_samples
    anti join internal.listed_panel_genes using (panel)
    where panel is not null
)

select panel, gene, false as is_inferred from internal.listed_panel_genes
union all
select distinct unlisted.panel, records.gene, true as is_inferred
from internal.records
inner join unlisted using (file_id, sample)
where records.gene is not null
