select
    dataset,
    cohort,
    gene,
    protein_change,
    variant_id,
    pentamer,
    n_donors,
    expected_donors,
    greatest(q_value, 1e-300) as q_value
from internal.selected_variants
where cohort = $cohort
order by log10_p, variant_id
limit 40
