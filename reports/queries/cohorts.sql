select * from cohorts
order by dataset, cohort = 'PANCAN', cohort
