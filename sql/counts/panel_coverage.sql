-- Donors who were profiled for a gene by a panel alone. One row per dataset, cancer type and gene on a panel.
-- materialized: table
select
    samples.dataset,
    samples.cancer_type,
    panel_genes.gene,
    count(distinct samples.donor_id) as n_on_panel
from samples
anti join (select * from samples where panel is null) as unrestricted using (dataset, cancer_type, donor_id)
inner join panel_genes using (panel)
group by samples.dataset, samples.cancer_type, panel_genes.gene
