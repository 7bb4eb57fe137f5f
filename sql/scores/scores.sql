-- The loaded scores, turned so that higher means more like a driver. One row per predictor and line.
--
-- Where a cell has a value for each transcript, the worst is taken. raw_score is as the file has it.
with entries as (
    select file_id, variant_id, gene, protein_changes, unnest(scores) as entry from raw.score_lines
    where skip_reason is null and fault is null
)

select
    predictors.predictor,
    entries.variant_id,
    entries.gene,
    entries.protein_changes,
    if(predictors.is_lower_worse, entries.entry.lowest, entries.entry.highest) as raw_score,
    if(predictors.is_lower_worse, -entries.entry.lowest, entries.entry.highest) as score
from entries
inner join internal.predictors on entries.file_id = predictors.file_id and entries.entry.predictor = predictors.written
