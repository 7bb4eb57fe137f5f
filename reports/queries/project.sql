select
    * replace (strftime(built_at, '%Y-%m-%d %H:%M') as built_at), $cohort as cohort, (select max(run) from runs) as run
from raw.project
cross join raw.warehouse_build
cross join raw.training_settings
