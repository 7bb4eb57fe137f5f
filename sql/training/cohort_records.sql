-- The record that each cohort variant's features are read from. One row per dataset, cohort and variant.
--
-- It is one of the cohort's own, drawn blindly. Taking the best annotated would leak the label:
-- the more donors a variant has, the likelier it is that one of their files has a given column.
with carriers as (
    select calls.dataset, cohort_samples.cohort, calls.variant_id, calls.sample_id as carrier, calls.file_id, calls.line
    from sample_calls as calls
    inner join cohort_samples using (dataset, sample_id)
    where calls.is_counted and is_modelled(calls.chrom, calls.ref, calls.alt, calls.consequence)
    union all
    select
        dataset,
        unnest(list_distinct([cancer_type, 'PANCAN'])) as cohort,
        variant_id,
        concat(project, cancer_type) as carrier,
        file_id,
        line
    from aggregated_counts
    where is_modelled(chrom, ref, alt, consequence)
),

drawn as (
    select
        dataset,
        cohort,
        variant_id,
        arg_min(line * 1000000 + file_id, md5_number_lower(carrier || variant_id)) as place
    from carriers
    group by dataset, cohort, variant_id
)

select dataset, cohort, variant_id, (place % 1000000)::integer as file_id, place // 1000000 as line
from drawn
