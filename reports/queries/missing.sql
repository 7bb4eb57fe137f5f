select * from internal.missing_features
qualify sum(n_missing) over (partition by dataset, model, feature_group) > 0
order by all
