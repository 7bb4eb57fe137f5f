select
    cohort_names.name,
    counts.n_donors,
    counts.n_variants,
    case
        when internal.is_rare(counts.n_donors) then 'rare'
        when internal.is_recurrent(counts.n_donors, cohorts.threshold) then 'recurrent'
        else 'neither'
    end as class
from internal.recurrence_histogram as counts
inner join cohorts using (dataset, cohort)
inner join internal.cohort_names using (dataset, cohort)
where $cohort in ('PANCAN', cohort) and cohort_names.size_rank <= 24
order by all
