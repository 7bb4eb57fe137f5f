-- The 96-class spectrum of counted SNVs, where their context is known. One row per dataset, cohort and class.
--
-- A class reads A[C>T]G, on the strand where the reference base is C or T. A variant counts once for each sample.
with parts as (
    select dataset, cohort, substr(context, strlen(context) // 2, 3) as bases, alt, count(*) as n_snvs
    from cohort_calls
    where context is not null
    group by all
    union all
    select
        dataset, unnest(list_distinct([cancer_type, 'PANCAN'])), substr(context, strlen(context) // 2, 3), alt, n_donors
    from aggregated_counts
    where context is not null
),

seen as (
    select parts.dataset, parts.cohort, context_classes.trinucleotide, sum(parts.n_snvs) as n_snvs
    from parts
    inner join context_classes on pentamer_change(parts.bases, parts.alt) = context_classes.change
    group by all
),

-- The classes that a cohort lacks get a row too.
filled as (
    select * from seen
    union all
    select dataset, cohort, classes.trinucleotide, 0 as n_snvs
    from (select distinct dataset, cohort from seen) as present
    cross join (select distinct trinucleotide from context_classes) as classes
)

select
    dataset,
    cohort,
    trinucleotide,
    sum(filled.n_snvs)::bigint as n_snvs,
    sum(filled.n_snvs) / sum(sum(filled.n_snvs)) over (partition by dataset, cohort) as share
from filled
where trinucleotide is not null
group by dataset, cohort, trinucleotide
