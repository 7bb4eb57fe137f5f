select outcome, reason, count(*) as n_files, sum(n_lines)::bigint as n_lines from line_outcomes
group by outcome, reason
order by n_lines desc, reason asc
