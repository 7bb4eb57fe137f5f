-- Fisher's exact tests between genes, and between cohorts. Only donors profiled for a gene count for it.

-- The name, or an error that suggests the nearest cohort.
create macro known_cohort(name) as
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
    from cohorts as known
);

-- gene_pairs('COAD'): co-occurrence (odds_ratio over 1) and exclusivity among a cohort's most mutated genes.
-- Donors with many mutations make any two genes co-occur; a cohort without hypermutators lessens that.
create macro gene_pairs(name, n_genes := 25) as table
    with mutated as materialized (
        select distinct dataset, donor_id, gene from cohort_calls
        where cohort = known_cohort(name) and is_non_silent(consequence) and gene is not null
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
        left join (
            select gene, list(panel) as on_panels from panel_genes
            group by gene
        ) as covered
            using (gene)
        where cohort = name and (panels is null or list_has_any(panels, on_panels))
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

    select * from with_q_values('tested')
    order by p_value, gene, other_gene;

-- compare_cohorts('SKCM', 'COAD'): genes mutated more often in one cohort than in the other.
-- Genes with fewer than `fewest` mutated donors in both are not tested. The cohorts must share no donor.
-- Name the datasets where a cohort is in several.
create macro compare_cohorts(name, other_name, fewest := 5, dataset_name := null, other_dataset_name := null) as table
    with sides as (
        select 1 as side, * from cohort_samples
        where cohort = known_cohort(name) and dataset = coalesce(dataset_name, dataset)
        union all
        select 2 as side, * from cohort_samples
        where cohort = known_cohort(other_name) and dataset = coalesce(other_dataset_name, dataset)
    ),

    members as (
        select distinct sides.side, sides.donor_id, cohort_donors.panels from sides
        inner join cohort_donors using (dataset, cohort, donor_id)
    ),

    sizes as (
        select
            count(distinct donor_id) filter (where side = 1 and panels is null) as n_first,
            count(distinct donor_id) filter (where side = 2 and panels is null) as n_second,
            count(distinct donor_id) < count(distinct concat(side, donor_id)) as is_overlapping
        from members
    ),

    on_panels as (
        select
            gene,
            count(distinct donor_id) filter (where side = 1) as n_first,
            count(distinct donor_id) filter (where side = 2) as n_second
        from (select *, unnest(panels) as panel from members) as listed
        anti join (
            select * from members
            where panels is null
        ) as unrestricted
            using (donor_id)
        inner join panel_genes using (panel)
        group by gene
    ),

    mutated as (
        select
            gene,
            count(*) filter (where side = 1) as n_donors,
            count(*) filter (where side = 2) as n_other_donors
        from (
            select distinct sides.side, sides.donor_id, sample_calls.gene from sample_calls
            inner join sides using (dataset, sample_id)
            where sample_calls.is_counted and is_non_silent(sample_calls.consequence)
        ) as carriers
        where gene is not null
        group by gene
        having greatest(n_donors, n_other_donors) >= fewest
    ),

    tables as (
        select
            gene,
            mutated.n_donors,
            if(sizes.is_overlapping, error('The two cohorts share donors, so they cannot be compared.'), sizes.n_first)
            + coalesce(on_panels.n_first, 0) as n_profiled,
            mutated.n_other_donors,
            sizes.n_second + coalesce(on_panels.n_second, 0) as n_other_profiled
        from mutated
        cross join sizes
        left join on_panels using (gene)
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

    select * from with_q_values('tested')
    order by p_value, gene;
