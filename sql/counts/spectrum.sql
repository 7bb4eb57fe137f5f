-- The 96-class spectrum of counted SNVs, where their context is known. One row per dataset, cohort and class.
--
-- A class reads A[C>T]G, on the strand where the reference base is C or T. A variant counts once for each donor.
with carried as (
    select distinct dataset, cancer_type, donor_id, variant_id, substr(context, strlen(context) // 2, 3) as bases, alt
    from sample_calls
    where is_counted and context is not null
),

by_donor as (
    select dataset, donor_id, cancer_type, bases, alt, count(*) as n_snvs from carried
    group by all
),

parts as (
    select by_donor.dataset, members.cohort, by_donor.bases, by_donor.alt, by_donor.n_snvs
    from by_donor
    inner join (
        select distinct cohort_samples.dataset, cohort_samples.cohort, cohort_samples.donor_id, samples.cancer_type
        from cohort_samples
        inner join samples using (dataset, sample_id)
    ) as members using (dataset, donor_id, cancer_type)
    union all
    select
        dataset,
        unnest(list_distinct([cancer_type, 'PANCAN'])) as cohort,
        substr(context, strlen(context) // 2, 3) as bases,
        alt,
        n_donors
    from aggregated_counts
    where context is not null
),

summed as (
    select dataset, cohort, bases, alt, sum(n_snvs) as n_snvs from parts
    group by all
)

select
    dataset,
    cohort,
    substitution(bases, alt, 1) as trinucleotide,
    sum(summed.n_snvs)::bigint as n_snvs,
    sum(summed.n_snvs) / sum(sum(summed.n_snvs)) over (partition by dataset, cohort) as share
from summed
where trinucleotide is not null
group by dataset, cohort, trinucleotide
