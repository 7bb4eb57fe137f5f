-- `named_records`, each with its sample and donor, which a table of counts lacks. One row per record.
--
-- A call in a gene that its sample was not profiled for is off the panel.
-- schema: internal
select
    records.* exclude (cancer_type, panel),
    file_samples.dataset,
    file_samples.cancer_type,
    file_samples.donor_id,
    file_samples.sample_id,
    file_samples.panel is not null and not internal.is_profiled([file_samples.panel], records.gene, gene_panels.panels)
        as is_off_panel
from internal.named_records as records
left join internal.file_samples using (file_id, sample)
left join internal.gene_panels on same(records.gene, gene_panels.gene)
