-- The scores of pairs of predictors on their shared variants, weighted among those. sign is 1 for the first.
--
-- Each real predictor is paired with the benchmark's best under gene balance, and so is the pair of `audit --compare`.
-- schema: internal
-- materialized: table
with real as (
    select * from internal.predictor_estimates
    where balance = 'gene' and not starts_with(predictor, 'dummy')
),

pairs as (
    select benchmark, predictor, other_predictor, bool_or(is_asked) as is_asked
    from (
        select
            benchmark,
            predictor,
            first(predictor) over (partition by benchmark order by auc desc nulls last, predictor asc)
                as other_predictor,
            false as is_asked
        from real
        union all
        select distinct real.benchmark, asked.predictor, asked.other_predictor, true from real
        cross join raw.asked_comparison as asked
    ) as wanted
    where predictor != other_predictor
    group by all
),

shared as (
    select
        pairs.*,
        one.gene_number,
        one.n_genes,
        one.label,
        [one.score, other.score] as scores,
        balancing_weight(one.label, count_if(one.label) over same_gene, count_if(not one.label) over same_gene)
            as gene_weight
    from pairs
    inner join internal.audited_scores as one using (benchmark, predictor)
    inner join internal.audited_scores as other
        on
            pairs.benchmark = other.benchmark and pairs.other_predictor = other.predictor
            and one.label_id = other.label_id
    where one.balance = 'none' and other.balance = 'none'
    window same_gene as (partition by pairs.benchmark, pairs.predictor, pairs.other_predictor, one.gene_number)
),

balanced as (
    select *, unnest(if(gene_weight > 0, ['none', 'gene'], ['none'])) as balance from shared
)

select
    * exclude (scores, gene_weight),
    if(balance = 'gene', gene_weight, 1) as weight,
    unnest(scores) as score,
    unnest([1, -1]) as sign
from balanced
