-- `predictor_metrics` without its intervals. One row per benchmark, predictor and balance.
--
-- A predictor with no gene that has both labels still gets a row for gene balance.
-- schema: internal
-- materialized: table
with keyed as (
    select (benchmark, predictor, balance) as key, label, score, weight from internal.audited_scores
    union all
    select (benchmark, predictor, 'mixed') as key, label, score, 1 as weight from internal.audited_scores
    where balance = 'gene'
),

measured as (
    select key[1] as benchmark, key[2] as predictor, key[3] as balance, * exclude (key) from ranking_metrics('keyed')
),

by_gene as (
    select (benchmark, predictor, gene_number) as key, label, score, 1 as weight from internal.audited_scores
    where balance = 'gene'
),

within as (
    select key[1] as benchmark, key[2] as predictor, count(*) as n_mixed_genes, round(avg(auc), 12) as within_gene_auc
    from ranking_metrics('by_gene')
    group by all
),

overall as (
    select
        benchmark,
        predictor,
        max(n_variants) as n_scored,
        any_value(auc) filter (where balance = 'mixed') as mixed_gene_auc,
        any_value(auc) filter (where balance = 'none') - any_value(auc) filter (where balance = 'gene') as auc_drop
    from measured
    group by benchmark, predictor
)

select
    overall.* exclude (n_scored),
    balances.balance,
    coalesce(measured.n_variants, 0) as n_variants,
    overall.n_scored / benchmark_summary.n_variants as coverage,
    coalesce(within.n_mixed_genes, 0) as n_mixed_genes,
    within.within_gene_auc,
    measured.auc,
    measured.auprc,
    case
        when balances.balance = 'none' then null
        when within.n_mixed_genes is null then 'No gene has both labels, so nothing shows more than gene bias.'
        when within.n_mixed_genes < 30
            then 'Too few genes (under 30) have both labels: the gene-balanced figures are noisy.'
    end as note
from overall
cross join (values ('none'), ('gene')) as balances (balance)
inner join benchmark_summary using (benchmark)
left join measured using (benchmark, predictor, balance)
left join within using (benchmark, predictor)
