select
    (select count(*) from load_summary) as n_files,
    (select sum(n_lines) from load_summary) as n_lines,
    (select sum(n_profiled) from cohorts where cohort = 'PANCAN') as n_donors,
    (select count(*) from variants) as n_variants,
    (select count(distinct cancer_type) from cancer_types) as n_cancer_types
