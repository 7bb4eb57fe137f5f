-- What each benchmark's sources say, before conflicts are settled. One row per benchmark, label and allele.
-- schema: internal
-- materialized: table
with sides as (
    select benchmark, unnest([positives, negatives]) as label_set, unnest([true, false]) as is_driver
    from raw.benchmark_definitions
),

label_sets as (
    select 'EXPDRV' as label_set, * from expdrv_variants
    union all
    select 'NEUT' as label_set, * from neut_variants
    union all
    select 'DEL' as label_set, * from del_variants
    union all
    select 'ALL' as label_set, * from all_variants
    union all
    select * from internal.cohort_labels
)

select benchmark, gene || ' ' || protein_change as label_id, gene, protein_change, variant_id, is_driver from label_sets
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
