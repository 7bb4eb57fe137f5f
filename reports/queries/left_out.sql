select * from internal.features_left_out
order by all
