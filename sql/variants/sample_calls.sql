-- `calls` before neighbours are flagged. One row per dataset, sample and variant.
select
    file_samples.dataset,
    file_samples.cancer_type,
    file_samples.donor_id,
    file_samples.sample_id,
    records.variant_id,
    records.chrom,
    records.pos,
    records.ref,
    records.alt,
    records.gene,
    records.consequence,
    records.protein_change,
    records.context,
    records.vaf,
    records.filter,
    records.is_somatic,
    records.is_pass,
    records.is_pass and (
        file_samples.panel is null or records.gene is null or panel_genes.gene is not null
    ) as is_counted,
    records.file_id,
    records.line
from records
anti join (
    select * from superseded_records
    where is_merged
) as merged
    using (file_id, line, part)
inner join file_samples using (file_id, sample)
left join panel_genes on same(file_samples.panel, panel_genes.panel) and same(records.gene, panel_genes.gene)
