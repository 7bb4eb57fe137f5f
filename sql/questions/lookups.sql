-- Daily look-ups. Each gives n of N donors for each dataset and cancer type.

-- gene_frequency('TP53'): donors with a non-silent call in the gene, also where there are none.
create macro gene_frequency(symbol) as table
    with wanted as materialized (
        select * from internal.asked_gene(symbol)
    ),

    mutated as (
        select dataset, cancer_type, count(distinct donor_id) as n_donors from calls
        where gene = (select gene from wanted) and is_counted and is_non_silent(consequence)
        group by dataset, cancer_type
    ),

    asked as (
        select cancer_types.dataset, cancer_types.cancer_type as cohort, wanted.* from cancer_types
        cross join wanted
    )

    select
        dataset, cancer_type, coalesce(mutated.n_donors, 0) as n_donors, profiled.n_named_profiled as n_profiled,
        coalesce(mutated.n_donors, 0) / profiled.n_named_profiled as share, profiled.is_inferred,
        profiled.note
    from (select * rename (cohort as cancer_type) from internal.with_profiled('asked')) as profiled
    left join mutated using (dataset, cancer_type)
    where profiled.n_named_profiled > 0
    order by share desc nulls last, dataset asc, cancer_type asc;

-- gene_variants('BRAF'): every variant of a gene.
create macro gene_variants(symbol) as table
    -- The genes of ICGC's non-coding variants are known only once they are read.
    with wanted as materialized (
        select * from internal.asked_gene(symbol, is_lenient := exists (
                select 1 from raw.variant_files
                where format = 'icgc_vcf' and keep = 'all'
            ))
    ),

    asked as (
        select * from variants
        where gene = (select gene from wanted)
    )

    select *, (select note from wanted) as note from internal.with_donor_counts('asked')
    order by n_donors desc, pos asc, variant_id asc, cancer_type asc;

-- region_variants('chr7:140,753,000-140,754,000'): every variant that starts in a region, ends included.
create macro region_variants(region) as table
    select * from variant_donors
    where
        chrom = chromosome(split_part(region, ':', 1))
        and pos >= coalesce(internal.whole_number(regexp_extract(region, ':([\d,]+)', 1)), 0)
        and pos <= coalesce(internal.whole_number(regexp_extract(region, '[:-]([\d,]+)$', 1)), 2147483647)
    order by n_donors desc, pos asc, variant_id asc, cancer_type asc;
