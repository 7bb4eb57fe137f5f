-- Statistics that DuckDB lacks.

-- P(Z > z) for z >= 0, by Simpson's rule on the density beyond z; good to nine digits, also far out.
create macro internal.normal_tail(z) as
exp(-z * z / 2) / sqrt(2 * pi()) * (0.03 / (z + 4)) / 3 * list_sum(list_transform(
    range(1201),
    lambda i: if(i = 0, 1, 2 + 2 * (i % 2)) * exp(-z * i * 0.03 / (z + 4) - pow(i * 0.03 / (z + 4), 2) / 2)
));

-- The log of observed over expected, steadied by half an event on each side.
-- Rounding hides the order in which parallel sums were added.
create macro internal.excess(observed, expected) as round(ln((observed + 0.5) / (greatest(expected, 0) + 0.5)), 5);

create macro internal.log_choose(n, k) as lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1);

-- Fisher's exact test of the table [[a, b], [c, d]], two-sided: the chance of any table no likelier than it.
create macro fisher_exact(a, b, c, d) as
least(1, list_sum(list_transform(
    list_filter(
        list_transform(
            range(greatest(0, a - d)::bigint, (a + least(b, c) + 1)::bigint),
            lambda x: internal.log_choose(a + b, x) + internal.log_choose(c + d, a + c - x)
        ),
        lambda ways: ways <= internal.log_choose(a + b, a) + internal.log_choose(c + d, c) + 1e-7
    ),
    lambda rarer: exp(rarer - internal.log_choose(a + b + c + d, a + c))
)));

-- Adds Benjamini and Hochberg's q_value to a relation with columns family, n_tests and p_value.
create macro internal.with_q_values(relation) as table
    with adjusted as (
        select *, p_value * n_tests / count(*) over (partition by family order by p_value) as own_q
        from query_table(relation)
    )

    select
        * exclude (family, n_tests, own_q),
        least(min(own_q) over (partition by family order by p_value desc), 1) as q_value
    from adjusted;

-- Whether two SNVs that the same reads cover are in different cells: one's allele fraction is under two thirds of the
-- other's, and by more than two standard errors. A depth that is not known is taken to be 50.
create macro internal.are_different_clones(vaf, alt_reads, other_vaf, other_alt_reads) as
coalesce(
    least(vaf, other_vaf) < greatest(vaf, other_vaf) * 2 / 3
    and abs(vaf - other_vaf) > 2 * sqrt(
        (vaf + other_vaf) / 2 * (1 - (vaf + other_vaf) / 2)
        * (coalesce(vaf / nullif(alt_reads, 0), 1 / 50) + coalesce(other_vaf / nullif(other_alt_reads, 0), 1 / 50))
    ),
    false
);
