-- The label sets that come from donor counts, if a benchmark of the project file asks for them.
-- One row per set, change and allele.
-- schema: internal
-- materialized: table
with label_sets as (
    select 'REC' as label_set, * from rec_variants
    union all
    select 'NONREC' as label_set, * from nonrec_variants
    union all
    select 'SYNTH' as label_set, * from synth_variants
)

select * from label_sets
semi join (
    select unnest([positives, negatives]) as label_set from raw.benchmark_definitions
    where is_from_counts
) as asked
    using (label_set)
