-- Their labels would be merged. Give the source another `name`, or rename the file.
with named as (
    select source as benchmark, 'a source of labels' as what from raw.table_files
    where format = 'labels'
    union
    select benchmark, 'a file in sql/benchmarks' as what from internal.user_benchmarks
    union
    select benchmark, 'a benchmark of the paper or the project file' as what from raw.benchmark_definitions
    semi join internal.benchmark_claims using (benchmark)
    where is_from_counts or (select bool_or(format in ('cgi', 'humsavar')) from raw.table_files)
)

select format('{} is the name of {}.', benchmark, string_agg(what, ' and of ' order by what)) as fault
from named
group by benchmark
having count(*) > 1
