select source, format, count(*) as n_files, sum(columns('^n_')) from load_summary
group by source, format
order by source
