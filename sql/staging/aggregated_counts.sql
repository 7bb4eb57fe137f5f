-- Donor counts as aggregated sources, such as ICGC's VCF, give them. One row per dataset, project and variant.
-- schema: internal
select
    projects.dataset,
    projects.cancer_type,
    records.project,
    records.variant_id,
    records.chrom,
    records.pos,
    records.ref,
    records.alt,
    records.gene,
    records.consequence,
    records.protein_change,
    records.source_protein_change,
    records.context,
    records.n_donors,
    records.file_id,
    records.line
from internal.named_records as records
inner join internal.aggregated_projects as projects
    on
        records.file_id = projects.file_id and same(records.project, projects.project)
        and same(records.cancer_type, projects.written_cancer_type)
anti join internal.merged_records
    on
        records.file_id = merged_records.file_id and records.line = merged_records.line
        and records.part = merged_records.part
where records.is_pass and records.n_donors is not null
