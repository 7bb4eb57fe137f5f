-- `variants` with their `donor_counts`. One row per dataset, cancer type and variant.
select * from variants
inner join donor_counts using (variant_id)
