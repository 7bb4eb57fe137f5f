-- The folds that each model learns from. One row per held-out fold, and one with none for the model that is saved.
--
-- A model that is scored sees neither the fold that it is scored on nor the test fold.
-- schema: internal
select scored.fold as held_out, list(distinct others.fold order by others.fold) as folds
from internal.chromosome_folds as scored
inner join internal.chromosome_folds as others on scored.fold != others.fold and others.split = 'cv'
group by scored.fold
union all
select null as held_out, list(distinct fold order by fold) as folds from internal.chromosome_folds
