-- The rows of `chosen`, each with the record that says most about its variant.
-- Background rates are those of the largest dataset's PANCAN.
with best as (
    select
        variant_id,
        arg_min(
            line * 1000000 + file_id,
            (context is null, is_canonical is not true, consequence, transcript, file_id, line)
        ) as place
    from raw_records
    semi join chosen using (variant_id)
    where is_lead
    group by variant_id
)

select
    columns(lambda name: name not in ('chrom', 'pos', 'ref', 'alt', 'file_id', 'line', 'place', 'own_change')),
    chosen.own_change,
    (select arg_max(dataset, (n_variants, dataset)) from cohorts) as own_dataset,
    'PANCAN' as own_cohort,
    (place % 1000000)::integer as file_id,
    place // 1000000 as line
from chosen
left join best using (variant_id)
