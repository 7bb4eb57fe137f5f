-- The panels that cover each gene, of those that samples were sequenced with. One row per gene on any.
-- schema: internal
-- materialized: table
select gene, list(panel order by panel) as panels
from internal.panel_genes
semi join (
    select panel from samples
    union all
    select panel from internal.file_samples
) as used
    using (panel)
group by gene
