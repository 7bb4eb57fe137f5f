select
    (select count(*) from internal.files) as n_files,
    (select sum(n_lines)::bigint from load_summary) as n_lines,
    (select sum(n_loaded)::bigint from load_summary) as n_loaded,
    (
        select count(distinct donor_id) from cohort_donors
        where cohort = $cohort
    ) as n_donors,
    (
        select count(*) from cohort_donors
        where cohort = $cohort and dataset = $dataset
    ) as n_shown_donors,
    (
        select count(distinct dataset) from cohort_donors
        where cohort = $cohort
    ) as n_datasets,
    (
        select sum(
            n_passing)::bigint from sample_burden semi join (
            select * from cohort_samples
            where cohort = $cohort
        ) as own
            using (dataset, sample_id)
    ) as n_calls,
    (
        select sum(n_variants)::bigint from cohorts
        where cohort = $cohort
    ) as n_missense,
    (select count(distinct cancer_type) from cancer_types) as n_cancer_types,
    (select count(*) from labels) as n_labels
