-- Observed against expected donors, to tell selection from mutability.
-- One row per dataset, cohort and autosomal missense SNV with two donors or more.
--
-- The null is geometric, which allows for sites of one context differing in rate: a variant that has been seen
-- is seen once more with a chance set by its pentamer and the cohort's size. That chance is estimated from the
-- variants with one to three donors, so that hotspots do not raise it. Thin contexts borrow from wider ones.
-- q_value is Benjamini and Hochberg's, over all the cohort's variants. A mapping artefact looks like selection.
with described as (
    select
        variant_id,
        min(internal.middle_bases(context, 2) || alt) as change,
        min(gene) as gene
    from internal.records
    where internal.is_modelled(chrom, ref, alt, consequence)
    group by variant_id
),

variants_seen as materialized (
    select * exclude (file_id, line) from internal.cohort_counts
    inner join described using (variant_id)
),

classes as (
    select
        dataset,
        cohort,
        change,
        substitution(left(change, 5), right(change, 1), 1) as trinucleotide,
        substitution(left(change, 5), right(change, 1), 2) as pentamer,
        count(*) as n_variants,
        count_if(n_donors in (2, 3)) as n_again,
        count_if(n_donors <= 2) as n_seen
    from variants_seen
    group by dataset, cohort, change
),

chances as (
    select
        dataset,
        cohort,
        change,
        pentamer,
        sum(n_variants) over whole as n_tests,
        (sum(n_again) over whole + 1) / (sum(n_seen) over whole + 2) as overall,
        internal.shrunk_rate(sum(n_again) over three, sum(n_seen) over three, overall) as by_three,
        least(internal.shrunk_rate(sum(n_again) over five, sum(n_seen) over five, by_three), 0.99) as chance
    from classes
    window
        whole as (partition by dataset, cohort),
        three as (partition by dataset, cohort, trinucleotide),
        five as (partition by dataset, cohort, pentamer)
),

tested as (
    select
        seen.* exclude (change),
        variants.protein_change,
        chances.pentamer,
        chances.n_tests,
        (seen.dataset, seen.cohort) as family,
        1 / (1 - chances.chance) as expected_donors,
        (seen.n_donors - 1) * log10(chances.chance) as log10_p,
        pow(10, log10_p) as p_value
    from variants
    inner join variants_seen as seen using (variant_id)
    inner join chances
        on seen.dataset = chances.dataset and seen.cohort = chances.cohort and same(seen.change, chances.change)
    where seen.n_donors > 1
)

select * from internal.with_q_values('tested')
