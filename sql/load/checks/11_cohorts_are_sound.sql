-- Correct the file in the project's sql/cohorts.
select distinct format('The cohort {} has the name of a cancer type.', cohort) as fault
from internal.user_cohorts
where cohort = 'PANCAN' or cohort in (select cancer_type from cancer_types)
union all
select
    format('The cohort {} names no donor of the warehouse; one of its ids is ''{}''.', cohort, min(donor_id))
from internal.user_cohorts
anti join cohort_samples using (cohort)
group by cohort
