select * from cohorts
where $cohort in ('PANCAN', cohort)
order by dataset, cohort = 'PANCAN', cohort
