-- Statistics that DuckDB lacks.

-- A fixed, random-looking number below 2^31 for each whole number. Unlike `hash`, no DuckDB release changes it.
create macro scrambled(number) as
(((number % 2147483647) * 1583458089 % 2147483647) * (number % 2147483629) % 2147483647)::bigint;

-- P(Z > z) for z >= 0, by Simpson's rule on the density beyond z; good to nine digits, also far out.
create macro normal_tail(z) as
exp(-z * z / 2) / sqrt(2 * pi()) * (0.03 / (z + 4)) / 3 * list_sum(list_transform(
    range(1201),
    lambda i: if(i = 0, 1, 2 + 2 * (i % 2)) * exp(-z * i * 0.03 / (z + 4) - pow(i * 0.03 / (z + 4), 2) / 2)
));
