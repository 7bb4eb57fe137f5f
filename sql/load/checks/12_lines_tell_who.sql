-- If these are calls of different donors, name the column that tells them apart in the source, as in
-- columns = { sample = "NAME" } (or cancer_type, for counts). If all are one sample's, set ignore_samples = true.
with repeated as (
    select variant_files.file, records.variant_id, min(records.line) as line, max(records.line) as other_line
    from raw.records
    semi join internal.outranked_records using (variant_id)
    inner join raw.variant_files using (file_id)
    where
        variant_files.format not in ('vcf', 'icgc_vcf') and not variant_files.ignores_samples
        and coalesce(records.sample, '') = ''
    group by
        variant_files.file, variant_files.is_aggregated, records.variant_id, records.cancer_type, records.project,
        records.transcript, records.gene, records.protein_change, records.terms
    having if(variant_files.is_aggregated, count(distinct records.text), count(*)) > 1
)

select format('{}, lines {} and {}: both have {}, and neither names a sample.', file, line, other_line, variant_id)
from repeated
order by file, line
