select residue, model, mean_score, top_score, n_drivers, n_passengers, n_donors
from driver_profiles
where gene = $shown_gene
order by model, residue
