select source, reason, count(*) as n_lines from excluded_labels
group by source, reason
order by source asc, n_lines desc, reason asc
