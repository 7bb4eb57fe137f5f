select * from features_left_out
order by all
