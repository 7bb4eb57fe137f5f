-- A normal carries nothing. Take its lines out, or correct the sheet.
select format('A sample sheet says that {} is a normal, but {} has it as a tumour.', sample_id, min(variant_files.file))
from internal.file_samples
semi join (
    select * from internal.sheet_rows
    where is_normal
) as normals
    using (dataset, sample_id)
inner join raw.variant_files using (file_id)
group by sample_id
order by sample_id
