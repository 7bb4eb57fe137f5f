-- What a reader of the audit should know. One row per sentence.
-- schema: internal
select distinct format('{} is read with lower scores as worse ({}).', predictor, turned_because) as note
from internal.predictors
where is_lower_worse and predictor in (select predictor from predictor_metrics)
union all
select distinct format('{} scores no labelled variant. Check its build, genes and numbering.', predictor) as note
from internal.predictors
anti join internal.label_scores using (predictor)
where exists (select 1 from benchmark_variants)
union all
select format('{} is below chance on every benchmark. If lower means worse, set lower_is_worse.', predictor) as note
from predictor_metrics
where balance = 'none'
group by predictor
having max(auc_high) < 0.5
union all
select format('{} misses {:,} labels because its wild-type residue differs (residue_mismatches).', predictor, count(*))
from residue_mismatches
group by predictor
union all
select format('{:,} labels of {} are left out: {} (excluded_labels).', count(*), source, reason) as note
from excluded_labels
semi join (
    select * from labels
    where format = 'labels'
) as own
    using (source)
group by source, reason
union all
select format('The passengers of {} are simulated: it supports no claim of accuracy.', benchmark) as note
from raw.benchmark_definitions
where negatives = 'SYNTH'
