-- Daily look-ups. Each gives n of N donors for each dataset and cancer type.

-- A gene's current symbol, from any spelling that HGNC's table or the sources have.
create macro current_symbol(symbol) as
coalesce(
    (
        select known.gene from gene_names as known
        where known.written = upper(symbol)
    ),
    internal.symbol_of(symbol)
);

-- gene_frequency('TP53'): donors with a non-silent call in the gene, also where there are none.
create macro gene_frequency(symbol) as table
    with mutated as (
        select dataset, cancer_type, count(distinct donor_id) as n_donors from calls
        where gene = current_symbol(symbol) and is_counted and is_non_silent(consequence)
        group by dataset, cancer_type
    ),

    asked as (
        select dataset, cancer_type as cohort, current_symbol(symbol) as gene from cancer_types
    )

    select
        dataset, cancer_type, coalesce(mutated.n_donors, 0) as n_donors, profiled.n_named_profiled as n_profiled,
        coalesce(mutated.n_donors, 0) / profiled.n_named_profiled as share, profiled.is_inferred
    from (select * rename (cohort as cancer_type) from internal.with_profiled('asked')) as profiled
    left join mutated using (dataset, cancer_type)
    where profiled.n_named_profiled > 0
    order by share desc nulls last, dataset asc, cancer_type asc;

-- gene_variants('BRAF'): every variant of a gene.
create macro gene_variants(symbol) as table
    with asked as (
        select * from variants
        where gene = current_symbol(symbol)
    )

    select * from internal.with_donor_counts('asked')
    order by n_donors desc, pos asc, variant_id asc, cancer_type asc;

-- region_variants('chr7:140,753,000-140,754,000'): every variant that starts in a region, ends included.
create macro region_variants(region) as table
    select * from variant_donors
    where
        chrom = chromosome(split_part(region, ':', 1))
        and pos >= coalesce(internal.whole_number(regexp_extract(region, ':([\d,]+)', 1)), 0)
        and pos <= coalesce(internal.whole_number(regexp_extract(region, '[:-]([\d,]+)$', 1)), 2147483647)
    order by n_donors desc, pos asc, variant_id asc, cancer_type asc;

-- change_frequency('KRAS', 'p.Gly12Asp'): a protein change, in any spelling, as the sources number it.
create macro change_frequency(symbol, change) as table
    select *, n_donors / n_profiled as share from protein_change_counts
    where gene = current_symbol(symbol) and protein_change = protein_change_of(change)
    order by share desc nulls last, dataset asc, cancer_type asc;
