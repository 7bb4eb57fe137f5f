-- The panels that samples were sequenced with. One row per panel.
--
-- is_inferred marks a panel whose list of genes is not loaded. Its genes are then those in which it has a call.
-- materialized: table
with used as (
    select panel, count(*) as n_donors from (select distinct panel, dataset, donor_id from samples) as on_panels
    where panel is not null
    group by panel
),

sizes as (
    select panel, count(*) as n_genes, bool_or(is_inferred) as is_inferred from internal.panel_genes
    group by panel
)

select panel, used.n_donors, coalesce(sizes.n_genes, 0) as n_genes, coalesce(sizes.is_inferred, true) as is_inferred
from used
left join sizes using (panel)
