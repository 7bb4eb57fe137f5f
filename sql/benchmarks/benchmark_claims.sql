-- What each benchmark's sources say, before conflicts are settled. One row per benchmark, label and allele.
-- schema: internal
-- materialized: table
with sides as (
    select benchmark, unnest([positives, negatives]) as label_set, unnest([true, false]) as is_driver
    from raw.benchmark_definitions
),

published as (
    select label_set, label_id, gene, protein_change, variant_id from labels
    where format != 'labels' and reason is null
),

-- A change of the cohorts that CGI has too is the same label.
drivers as (
    select gene, protein_change, min(label_id) as label_id from published
    where label_set = 'EXPDRV'
    group by gene, protein_change
),

label_sets as (
    select * from published
    union all
    select * replace ('ALL' as label_set) from published
    where label_set in ('NEUT', 'DEL')
    union all by name
    select cohort_labels.*, coalesce(drivers.label_id, gene || ' ' || protein_change) as label_id
    from internal.cohort_labels
    left join drivers using (gene, protein_change)
)

select benchmark, label_id, gene, protein_change, variant_id, is_driver from label_sets
inner join sides using (label_set)
union distinct
select source as benchmark, label_id, gene, protein_change, variant_id, is_driver from labels
where format = 'labels' and reason is null
union distinct
select
    benchmark,
    coalesce(variant_id, gene || ' ' || protein_change_of(protein_change)) as label_id,
    gene,
    protein_change_of(protein_change) as protein_change,
    variant_id,
    internal.label_meaning(is_driver::varchar) as is_driver
from internal.user_benchmarks
