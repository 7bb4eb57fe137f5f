-- The training variants, each numbered within its fold and class in the order of its draw.
select *, row_number() over (partition by dataset, cohort, fold, is_rare order by draw) as draw_rank
from training_variants
