select
    cohort_names.name,
    counts.n_donors,
    counts.n_variants,
    case
        when counts.n_donors = 1 then 'rare' when counts.n_donors > cohorts.threshold then 'recurrent' else 'neither'
    end
        as class
from recurrence_histogram as counts
inner join cohorts using (dataset, cohort)
inner join cohort_names using (dataset, cohort)
where $cohort in ('PANCAN', cohort) and cohort_names.size_rank <= 24
order by all
