-- Single variants are many, and only the last comparison needs them.
delete from run_facts
where topic = 'recurrent variant' and run not in (select unnest([run, previous_run]) from compared_runs)
