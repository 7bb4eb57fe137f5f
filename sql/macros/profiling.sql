-- Who was profiled for a gene: the denominator of every share.

-- A donor or sample with no panels had all genes sequenced. For a variant in no gene, everyone counts as profiled.
create macro internal.is_profiled(own_panels, gene, panels_with_gene) as
own_panels is null or gene is null or coalesce(list_has_any(own_panels, panels_with_gene), false);

-- Adds to a relation with the columns dataset, cohort and gene how many of the cohort's donors were profiled for it.
-- n_profiled takes in the donors of aggregated sources, for every gene; n_named_profiled leaves them out.
create macro internal.with_profiled(relation) as table
    select
        own.*,
        coalesce(on_panel.n_donors, sizes.n_named - if(own.gene is null, 0, sizes.n_by_panel)) as n_named_profiled,
        n_named_profiled + sizes.n_unnamed as n_profiled,
        sizes.is_inferred
    from query_table(relation) as own
    inner join internal.cohort_sizes as sizes on own.dataset = sizes.dataset and own.cohort = sizes.cohort
    left join internal.profiled_donors as on_panel
        on same(own.dataset, on_panel.dataset) and same(own.cohort, on_panel.cohort) and same(own.gene, on_panel.gene);
