select * from benchmark_summary
order by n_variants desc, benchmark asc
