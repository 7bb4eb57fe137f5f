-- The variants that models are scored on, those that they have learnt from, and room for their scores.
create temp table evaluated as
select * from balanced
semi join (
    select * from training_runs
    where reason is null
) as trained
    using (dataset, cohort, threshold);

create temp table learnt as
select dataset, variant_id from evaluated;

create temp table held_out_scores as
select dataset, cohort, model, threshold, split, variant_id, score from model_predictions
where false;
