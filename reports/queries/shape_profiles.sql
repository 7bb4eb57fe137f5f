select
    upper(split_part(feature, '_', 1)) as shape,
    split_part(feature, '_', 2)::integer - 11 as position,
    if(is_recurrent, 'recurrent', 'rare') as class,
    if(ends_with(feature, 'wt'), 'wild type', 'mutant') as allele,
    cohort_names.name,
    mean
from shape_profiles
inner join internal.cohort_names using (dataset, cohort)
where mean is not null and (cohort = $cohort or $cohort = 'PANCAN')
qualify dense_rank() over (order by cohort = 'PANCAN', cohort_names.n_variants desc, cohort_names.name asc) = 1
order by all
