-- Scores of the balanced sets, each from a model that never saw the variant's chromosome or its dataset.
-- One row per dataset, cohort, model, threshold, split and variant.
-- materialized: table
with scores as (
    select * from internal.held_out_scores
    union all by name
    select * from internal.outside_scores
    union all by name
    select * from internal.baseline_scores
)

select dataset, cohort, scores.model, scored_variants.* exclude (dataset, cohort), scores.score
from scores
inner join internal.scored_variants using (dataset, cohort, threshold, split, variant_id)
