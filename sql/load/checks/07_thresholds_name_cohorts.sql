-- Correct `thresholds` under [train] in somaticsql.toml.
select
    format(
        'There is no cohort ''{}''. Did you mean ''{}''?',
        thresholds.cohort,
        coalesce(arg_min(cohorts.cohort, damerau_levenshtein(upper(cohorts.cohort), upper(thresholds.cohort))), '')
    ) as fault
from thresholds
left join cohorts on true
group by thresholds.cohort
having not coalesce(bool_or(lower(cohorts.cohort) = lower(thresholds.cohort)), false)
