-- What differs since the run before the latest build: sources, donors, newly recurrent variants and metrics.
-- One row per topic and subject. Empty after the first build.
with before as (
    select topic, subject, value from internal.run_facts
    where run = (select previous_run from internal.compared_runs)
),

after as (
    select topic, subject, value from internal.run_facts
    where run = (select run from internal.compared_runs) and exists (select 1 from before)
)

select topic, subject, before.value as before, after.value as after
from before
full join after using (topic, subject)
where before.value is distinct from after.value
