with own as (
    select concat(cohort_names.name, ' ', importances.model) as name, importances.feature, importances.importance
    from feature_importance as importances
    inner join internal.cohort_names using (dataset, cohort)
    where $cohort in ('PANCAN', cohort) and cohort_names.size_rank <= 12
),

top_five as (
    select feature from own
    qualify row_number() over (partition by name order by importance desc, feature asc) <= 5
)

select feature as name, own.name as cohort, importance as value from own
semi join top_five using (feature)
order by sum(importance) over (partition by feature) desc, feature asc, own.name asc
