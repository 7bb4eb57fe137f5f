-- The variants that models and baselines are scored on, with their gene and context.
-- One row per dataset, cohort, threshold, split and variant.
-- schema: internal
-- materialized: table
with sets as (
    select * from internal.trained_sets
    union all by name
    select * from internal.outside_sets
),

described as (
    select sets.*, records.gene, records.context, records.alt from internal.records
    inner join sets using (file_id, line, variant_id)
    where records.is_first_carrier
)

select
    dataset,
    cohort,
    threshold,
    split,
    fold,
    variant_id,
    gene,
    substitution(context, alt, 1) as trinucleotide,
    substitution(context, alt, 2) as pentamer,
    is_recurrent
from described
