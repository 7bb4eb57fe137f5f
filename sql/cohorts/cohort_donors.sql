-- The donors of each cohort, and the panels that they were profiled with. One row per dataset, cohort and donor.
--
-- panels is null for a donor with a sample in which all genes were sequenced.
-- materialized: table
select
    cohort_samples.dataset,
    cohort_samples.cohort,
    cohort_samples.donor_id,
    case when bool_and(samples.panel is not null) then list_sort(list(distinct samples.panel)) end as panels
from cohort_samples
inner join samples using (dataset, sample_id)
group by cohort_samples.dataset, cohort_samples.cohort, cohort_samples.donor_id
