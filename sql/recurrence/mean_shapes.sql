-- The mean of each feature in `shapes`. One row per dataset, cohort, class and feature.
-- takes: shapes
select dataset, cohort, is_recurrent, feature, round(avg(value), 4) as mean
from (unpivot shapes on columns('_(wt|mut)$') into name feature value value) as long
group by dataset, cohort, is_recurrent, feature
