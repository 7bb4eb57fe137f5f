-- The 22 autosomes in 11 pairs, drawn with the project's seed. One row per chromosome.
--
-- Every cohort uses the same pairs, since many variants occur in several. Folds 1 to 10 are
-- cross-validated; fold 11 is the test, and no cross-validation model sees it.
-- materialized: table
select
    autosomes.number::varchar as chrom,
    ((row_number() over (order by md5(concat(project.seed, ':', autosomes.number))) + 1) // 2)::integer as fold,
    fold = 11 as is_test
from range(1, 23) as autosomes (number)
cross join project
