-- Fisher's exact tests between genes, and between cohorts. Only donors profiled for a gene count for it.

-- The name, or an error that suggests the nearest cohort.
create macro internal.known_cohort(name) as
(
    select
        if(
            bool_or(known.cohort = name),
            name,
            error(format(
                'There is no cohort ''{}''. Did you mean ''{}''?',
                name, arg_min(known.cohort, damerau_levenshtein(upper(known.cohort), upper(name)))
            ))
        )
    from internal.cohort_sizes as known
);

-- gene_pairs('COAD'): co-occurrence (odds_ratio over 1) and exclusivity among a cohort's most mutated genes.
-- Donors with many mutations make any two genes co-occur; a cohort without hypermutators lessens that.
create macro gene_pairs(name, n_genes := 25) as table
    with mutated as materialized (
        select distinct dataset, donor_id, gene from cohort_calls
        where cohort = internal.known_cohort(name) and is_non_silent(consequence) and gene is not null
    ),

    top_genes as (
        select dataset, gene from mutated
        group by dataset, gene
        qualify row_number() over (partition by dataset order by count(*) desc, gene asc) <= n_genes
    ),

    states as (
        select
            dataset,
            dense_rank() over (order by dataset, donor_id) as donor,
            gene,
            mutated.donor_id is not null as is_mutated
        from cohort_donors
        inner join top_genes using (dataset)
        left join mutated using (dataset, donor_id, gene)
        left join internal.gene_panels using (gene)
        where cohort = name and internal.is_profiled(cohort_donors.panels, gene, gene_panels.panels)
    ),

    tables as (
        select
            one.dataset,
            one.gene,
            other.gene as other_gene,
            count(*) filter (where one.is_mutated and other.is_mutated) as n_both,
            count(*) filter (where one.is_mutated and not other.is_mutated) as n_only_gene,
            count(*) filter (where not one.is_mutated and other.is_mutated) as n_only_other,
            count(*) filter (where not one.is_mutated and not other.is_mutated) as n_neither
        from states as one
        inner join states as other on one.donor = other.donor and one.gene < other.gene
        group by all
    ),

    tested as (
        select
            *,
            n_both * n_neither / (n_only_gene * n_only_other) as odds_ratio,
            fisher_exact(n_both, n_only_gene, n_only_other, n_neither) as p_value,
            dataset as family,
            count(*) over (partition by dataset) as n_tests
        from tables
    )

    select * from internal.with_q_values('tested')
    order by p_value, gene, other_gene;

-- compare_cohorts('SKCM', 'COAD'): genes mutated more often in one cohort than in the other.
-- Genes with fewer than `fewest` mutated donors in both are not tested. The cohorts must share no donor.
-- Name the datasets where a cohort is in several.
create macro compare_cohorts(name, other_name, fewest := 5, dataset_name := null, other_dataset_name := null) as table
    with sides as (
        select 1 as side, * from cohort_samples
        where cohort = internal.known_cohort(name) and dataset = coalesce(dataset_name, dataset)
        union all
        select 2 as side, * from cohort_samples
        where cohort = internal.known_cohort(other_name) and dataset = coalesce(other_dataset_name, dataset)
    ),

    -- A donor can be in several datasets.
    members as (
        select
            sides.side,
            donor_id,
            if(bool_and(panels is not null), list_sort(list_distinct(flatten(list(panels)))), null) as panels,
            count(*) over (partition by donor_id) > 1 as is_in_both
        from sides
        inner join cohort_donors using (dataset, cohort, donor_id)
        group by sides.side, donor_id
    ),

    alike as (
        select
            side,
            panels,
            if(bool_or(is_in_both), error('The two cohorts share donors, so they cannot be compared.'), count(*)) as n
        from members
        group by side, panels
    ),

    mutated as (
        select
            gene,
            count(distinct donor_id) filter (where side = 1) as n_donors,
            count(distinct donor_id) filter (where side = 2) as n_other_donors
        from calls
        inner join (select side, dataset, sample_id from sides) as own using (dataset, sample_id)
        where is_counted and is_non_silent(consequence) and gene is not null
        group by gene
        having greatest(n_donors, n_other_donors) >= fewest
    ),

    tables as (
        select
            gene,
            mutated.n_donors,
            (sum(alike.n) filter (where alike.side = 1))::bigint as n_profiled,
            mutated.n_other_donors,
            (sum(alike.n) filter (where alike.side = 2))::bigint as n_other_profiled
        from mutated
        left join internal.gene_panels using (gene)
        cross join alike
        where internal.is_profiled(alike.panels, gene, gene_panels.panels)
        group by all
    ),

    tested as (
        select
            *,
            n_donors * (n_other_profiled - n_other_donors) / (n_other_donors * (n_profiled - n_donors)) as odds_ratio,
            fisher_exact(n_donors, n_profiled - n_donors, n_other_donors, n_other_profiled - n_other_donors) as p_value,
            1 as family,
            count(*) over () as n_tests
        from tables
        where n_profiled > 0 and n_other_profiled > 0
    )

    select * from internal.with_q_values('tested')
    order by p_value, gene;
