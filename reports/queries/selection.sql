select cohort_names.name, n_features, auc from feature_selection
inner join cohort_names using (dataset, cohort)
where $cohort in ('PANCAN', cohort)
order by all
