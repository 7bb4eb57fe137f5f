select *, format('{:+.3f} to {:+.3f}', difference_low, difference_high) as interval
from predictor_comparisons
where benchmark = $benchmark and balance = 'gene'
order by difference desc, predictor asc
