-- Donors per autosomal missense SNV, by each dataset's own annotation. One row per dataset, cohort and variant.
--
-- file_id and line name the record that the variant's features are read from: one of the cohort's own,
-- drawn blindly. Taking the best annotated would leak the label: the more donors a variant has, the likelier
-- it is that one of their files has a given column.
with carried as (
    select
        cohort_number,
        donor_number,
        variant_id,
        line * 1000000 + file_id as place,
        snv_number(chrom, pos, ref, alt) as snv
    from cohort_calls
    semi join shared_variants using (variant_id)
    where is_modelled(chrom, ref, alt, consequence)
),

in_calls as (
    select
        cohort_number,
        snv,
        any_value(variant_id) as variant_id,
        count(distinct donor_number) as n_donors,
        arg_min(place, (scrambled(snv + donor_number) << 30) + place % 1073741789) as place
    from carried
    group by cohort_number, snv
),

parts as (
    select names.dataset, names.cohort, in_calls.snv, in_calls.variant_id, in_calls.n_donors, in_calls.place
    from in_calls
    inner join (select distinct cohort_number, dataset, cohort from cohort_samples) as names using (cohort_number)
    union all
    select
        dataset,
        unnest(list_distinct([cancer_type, 'PANCAN'])) as cohort,
        snv_number(chrom, pos, ref, alt) as snv,
        variant_id,
        n_donors,
        line * 1000000 + file_id as place
    from aggregated_counts
    where is_modelled(chrom, ref, alt, consequence)
)

select
    dataset,
    cohort,
    any_value(variant_id) as variant_id,
    sum(n_donors)::bigint as n_donors,
    (arg_min(place, scrambled(place)) % 1000000)::integer as file_id,
    arg_min(place, scrambled(place)) // 1000000 as line
from parts
group by dataset, cohort, snv
union all
select dataset, cohort, variant_id, 1 as n_donors, file_id, line from cohort_calls
anti join shared_variants using (variant_id)
where is_modelled(chrom, ref, alt, consequence)
