select dataset, gene, residue, array_to_string(protein_changes[:6], ' ') as changes, n_donors, n_profiled
from hotspots
where cohort = $cohort and gene = coalesce($gene, gene)
order by n_donors desc, gene asc, residue asc, dataset asc
limit 40
