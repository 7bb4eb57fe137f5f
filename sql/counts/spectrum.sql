-- The 96-class spectrum of counted SNVs, where their context is known. One row per dataset, cohort and class.
--
-- A class reads A[C>T]G, on the strand where the reference base is C or T. A variant counts once for each sample.
with as_written as (
    select dataset, cohort, internal.middle_bases(context, 1) as bases, alt, count(sample_id) + sum(n_unnamed) as n_snvs
    from internal.cohort_carriers
    where context is not null
    group by all
),

seen as (
    select dataset, cohort, substitution(bases, alt, 1) as trinucleotide, sum(n_snvs) as n_snvs from as_written
    where trinucleotide is not null
    group by all
),

all_classes as (
    select concat(before.base, '[', changes.change, ']', after.base) as trinucleotide
    from unnest(['A', 'C', 'G', 'T']) as before (base)
    cross join unnest(['C>A', 'C>G', 'C>T', 'T>A', 'T>C', 'T>G']) as changes (change)
    cross join unnest(['A', 'C', 'G', 'T']) as after (base)
),

with_zeros as (
    select * from seen
    union all
    select distinct seen.dataset, seen.cohort, all_classes.trinucleotide, 0 as n_snvs from seen
    cross join all_classes
)

select
    dataset,
    cohort,
    trinucleotide,
    sum(with_zeros.n_snvs)::bigint as n_snvs,
    sum(with_zeros.n_snvs) / sum(sum(with_zeros.n_snvs)) over (partition by dataset, cohort) as share
from with_zeros
group by dataset, cohort, trinucleotide
