-- What each benchmark's sources say, before conflicts are settled. One row per benchmark, label and allele.
-- materialized: table
with sides as not materialized (
    select benchmark, is_from_cohorts, unnest([positives, negatives]) as label_set, unnest([true, false]) as is_driver
    from benchmark_definitions
),

published as (
    select 'EXPDRV' as label_set, * from expdrv_variants
    union all
    select 'NEUT' as label_set, * from neut_variants
    union all
    select 'DEL' as label_set, * from del_variants
    union all
    select 'ALL' as label_set, * from all_variants
),

counted as not materialized (
    select 'REC' as label_set, * from rec_variants
    union all
    select 'NONREC' as label_set, * from nonrec_variants
    union all
    select 'SYNTH' as label_set, * from synth_variants
),

paired as (
    select sides.benchmark, sides.is_driver, published.* from sides
    inner join published using (label_set)
    union all
    -- Apart, so that the cohorts are not counted unless a benchmark asks for them.
    select sides.benchmark, sides.is_driver, counted.* from sides
    inner join counted using (label_set)
    where sides.is_from_cohorts
)

select benchmark, gene || ' ' || protein_change as label_id, gene, protein_change, variant_id, is_driver from paired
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
    label_meaning(is_driver::varchar) as is_driver
from user_benchmarks
