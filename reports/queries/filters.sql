select cancer_type, sum(n_calls)::bigint as n_calls, sum(n_calls - n_passing)::bigint as n_failing from sample_burden
semi join (
    select * from cohort_samples
    where cohort = $cohort
) as own
    using (dataset, sample_id)
group by cancer_type
having n_failing > 0
order by cancer_type
