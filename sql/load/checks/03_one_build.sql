-- Two builds are never pooled. Set `build` at the top of somaticsql.toml, and give a `chain` to it under [resources].
select format('{}: {:,} lines are {} to {}.', outcomes.file, outcomes.n_lines, outcomes.reason, own.build) as fault
from line_outcomes as outcomes
cross join raw.warehouse_build as own
where outcomes.reason like 'on %, with no chain'
order by outcomes.file
