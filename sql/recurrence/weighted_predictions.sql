-- Each prediction under each balance. One row per row of model_predictions and balance.
--
-- Balancing within a stratum takes away what knowing the stratum alone would earn.
-- schema: internal
with strata as (
    select
        *,
        unnest(['none', 'gene', 'trinucleotide', 'pentamer']) as balance,
        unnest([null, gene, trinucleotide, pentamer]) as stratum
    from model_predictions
)

select
    * exclude (trinucleotide, pentamer),
    case
        when balance = 'none' then 1
        when stratum is null then 0
        else balancing_weight(
                is_recurrent, count_if(is_recurrent) over same_stratum, count_if(not is_recurrent) over same_stratum
            )
    end as weight
from strata
window same_stratum as (partition by dataset, cohort, model, threshold, split, balance, stratum)
