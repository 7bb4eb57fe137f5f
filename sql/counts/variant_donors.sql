-- `variants` with their `donor_counts`. One row per dataset, cancer type and variant.
select * from internal.with_donor_counts('variants')
