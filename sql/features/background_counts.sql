-- What each cohort's calls that are not missense say about mutability and about genes. No label enters it,
-- so it may describe held-out chromosomes. One row per dataset, cohort and key.
--
-- A key is '' for the whole cohort, a trinucleotide or pentamer class, 'gene NAME', or 'region CHROM:MEGABASE'.
-- PANCAN also has 'flank BASES': how often a word stands beside the calls, which tells how common it is in exons.
-- n_residues, the furthest residue with a call, stands in for a protein's length.
-- schema: internal
with not_missense as not materialized (
    select *, greatest(n_unnamed, 1) as n from internal.cohort_carriers
    where consequence != 'missense_variant'
),

everyone as not materialized (
    select * from not_missense
    where cohort = 'PANCAN'
),

by_context as (
    select dataset, cohort, internal.middle_bases(context, 2) as bases, alt, sum(n) as n_snvs
    from not_missense
    where strlen(context) >= 5
    group by all
),

flanks as (
    select dataset, bases, count(*) as n_snvs
    from (
        select
            dataset,
            unnest([substr(context, strlen(context) // 2 - 4, 5), substr(context, strlen(context) // 2 + 2, 5)])
                as bases
        from everyone
        where strlen(context) >= 11
    ) as sides
    group by dataset, bases
),

genes as (
    select
        dataset,
        gene,
        arg_min(concat(chrom, ':', pos // 1000000), (chrom, pos)) as region,
        coalesce(max(residue_of(protein_change)), 0) + 50 as n_residues
    from everyone
    where gene is not null
    group by dataset, gene
),

by_gene as (
    select
        dataset,
        cohort,
        gene,
        sum(n * (consequence = 'synonymous_variant')::integer) as n_silent,
        sum(n * (consequence in ('stop_gained', 'frameshift_variant'))::integer) as n_truncating,
        sum(
            n * (consequence between 'inframe_insertion'::so_term and 'conservative_inframe_deletion'::so_term)::integer
        )
            as n_inframe,
        sum(n * (consequence between 'splice_acceptor_variant'::so_term and 'splice_site_variant'::so_term)::integer)
            as n_splice
    from not_missense
    group by dataset, cohort, gene
),

parts as (
    select by_gene.* exclude (gene), genes.n_residues, unnest(['', 'gene ' || gene, 'region ' || genes.region]) as key
    from by_gene
    inner join genes using (dataset, gene)
    union all by name
    select dataset, cohort, n_snvs, unnest([substitution(bases, alt, 1), substitution(bases, alt, 2)]) as key
    from by_context
    union all by name
    select
        dataset,
        'PANCAN' as cohort,
        n_snvs,
        'flank ' || unnest(['', bases, bases[2:4], reverse_complement(bases), reverse_complement(bases[2:4])]) as key
    from flanks
    union all by name
    select dataset, cohort, n_profiled, '' as key from internal.cohort_sizes
)

select dataset, cohort, key, sum(columns('^n_'))::double
from parts
where key is not null
group by dataset, cohort, key
