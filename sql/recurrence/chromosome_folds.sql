-- The 22 autosomes in 11 pairs, drawn with the project's seed. One row per chromosome.
--
-- Every cohort uses the same pairs, since many variants occur in several. Folds 1 to 10 are cross-validated,
-- and fold 11 is the test.
-- schema: internal
select
    autosomes.number::varchar as chrom,
    ((row_number() over (order by md5(concat(settings.seed, ':', autosomes.number))) + 1) // 2)::integer as fold,
    if(fold = 11, 'test', 'cv') as split
from range(1, 23) as autosomes (number)
cross join raw.training_settings as settings
