-- The two runs that `changes` compares: the last, and the last before the latest build. One row.
-- schema: internal
select
    max(run) as run,
    max(run) filter (where run < (
        select max(run) from runs
        where list_contains(steps, 'build')
    )) as previous_run
from runs
