-- Donors who were profiled for a gene by a panel alone. One row per dataset, cohort and gene on a panel.
-- materialized: table
select on_panels.dataset, on_panels.cohort, panel_genes.gene, count(distinct on_panels.donor_id) as n_on_panel
from (select *, unnest(panels) as panel from cohort_donors) as on_panels
inner join panel_genes using (panel)
group by on_panels.dataset, on_panels.cohort, panel_genes.gene
