select * from benchmark_contrasts
order by contrast, benchmark
