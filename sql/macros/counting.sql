-- Adds to some rows of `variants` their counts, by dataset and cancer type, as `donor_counts` has them.
-- A join to `donor_counts` would count every variant first, which is too slow for looking up one gene.
-- The counts are of the allele: n_other_change of its donors have another protein change, by a second SNV in the codon.
create macro internal.with_donor_counts(relation) as table
    with counted as (
        select
            variants.* rename (gene as best_gene),
            carriers.dataset,
            carriers.cancer_type as cohort,
            min(carriers.gene) as gene,
            (count(distinct donor_id) + sum(n_unnamed))::bigint as n_donors,
            if(count(donor_id) > 0, count(distinct donor_id) filter (where is_adjacent), null) as n_adjacent,
            count(distinct donor_id) filter (
                where variants.protein_change is not null and carriers.gene = variants.gene
                and not same(carriers.protein_change, variants.protein_change)
            ) as n_other_change
        from internal.carriers
        inner join query_table(relation) as variants using (variant_id)
        group by all
    )

    select * exclude (gene, n_named_profiled, is_inferred) rename (best_gene as gene, cohort as cancer_type)
    from internal.with_profiled('counted');
