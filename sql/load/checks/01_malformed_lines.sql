-- Mend these lines, or let a source skip up to N of them with allow_rejected = N; `rejected_rows` then lists them.
with exceeded as (
    select load_summary.source
    from load_summary
    inner join (
        select source, max(allow_rejected) as n_allowed from internal.files
        group by source
    ) as limits
        using (source)
    group by load_summary.source, limits.n_allowed
    having sum(load_summary.n_rejected) > limits.n_allowed
)

select format('{}, line {}: {}.', file, line, reason) as fault
from rejected_rows
semi join exceeded using (source)
order by file, line
