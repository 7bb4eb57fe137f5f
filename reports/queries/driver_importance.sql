select feature, concat(benchmark, ': ', model) as name, importance from feature_importance
where benchmark is not null
qualify row_number() over (partition by benchmark, model order by importance desc, feature asc) <= 8
order by name asc, importance desc
