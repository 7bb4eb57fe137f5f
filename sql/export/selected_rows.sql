-- The rows of `chosen`, each with the record that says most about its variant.
--
-- Background rates are those of the largest dataset's PANCAN.
-- takes: chosen
with best as (
    select
        variant_id,
        arg_min(
            { 'file_id': file_id, 'line': line },
            (context is null, is_canonical is not true, consequence, transcript, variant_files.file, line)
        ) as best_record
    from internal.records
    semi join chosen using (variant_id)
    inner join raw.variant_files using (file_id)
    where is_first_carrier
    group by variant_id
)

select
    columns(lambda name: name not in ('chrom', 'pos', 'ref', 'alt', 'file_id', 'line', 'best_record', 'own_change')),
    chosen.own_change,
    (select arg_max(dataset, (n_variants, dataset)) from cohorts) as own_dataset,
    'PANCAN' as own_cohort,
    best_record.file_id,
    best_record.line
from chosen
left join best using (variant_id)
