select source, format, count(*) as n_files, sum(columns('^n_'))::bigint from load_summary
group by source, format
order by n_lines desc, source asc
limit 200
