-- Up to 100 evenly spaced donors of each cancer type, by rank.
with ranked as (
    select
        cohort_names.name,
        donors.donor_id,
        donors.n_mutations,
        donors.is_hypermutated,
        row_number() over (partition by cohort_names.name order by donors.n_mutations, md5(donors.donor_id)) as place,
        count(*) over whole as n_donors,
        count(*) filter (where donors.is_hypermutated) over whole as n_hypermutated,
        quantile_disc(donors.n_mutations, 0.5) over whole as median
    from donors
    semi join (
        select * from cohort_donors
        where cohort = $cohort
    ) as own
        using (dataset, donor_id)
    inner join
        internal.cohort_names
        on donors.dataset = cohort_names.dataset and donors.cancer_type = cohort_names.cohort
    where cohort_names.size_rank <= 40
    window whole as (partition by cohort_names.name)
)

select * exclude (place), (place - 0.5) / n_donors as rank from ranked
where (n_donors - place) % ceil(n_donors / 100) = 0
order by median, name, place
