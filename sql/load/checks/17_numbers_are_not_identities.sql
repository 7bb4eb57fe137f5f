-- If these are different people, give each source its own `dataset`. If they are the same, give both the same `name`.
select format('{} each number their samples, as in {}.', array_to_string(sources, ' and '), min(sample_id)) as fault
from internal.samples_in_several_tables
where len(sources) > 1 and regexp_full_match(sample_id, '#?\d{1,3}')
group by sources
order by fault
