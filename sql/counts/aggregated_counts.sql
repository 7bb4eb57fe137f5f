-- Donor counts as aggregated sources give them. One row per dataset, project and variant.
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
    records.context,
    records.n_donors,
    records.file_id,
    records.line
from records
anti join (
    select * from superseded_records
    where is_merged
) as merged
    using (file_id, line, part)
inner join aggregated_projects as projects
    on
        records.file_id = projects.file_id
        and records.project is not distinct from projects.project
        and records.cancer_type is not distinct from projects.written_cancer_type
where records.is_pass and records.n_donors is not null
