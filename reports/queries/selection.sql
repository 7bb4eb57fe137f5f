select cohort_names.name, n_features, auc from internal.feature_selection
inner join internal.cohort_names using (dataset, cohort)
where $cohort in ('PANCAN', cohort)
order by all
