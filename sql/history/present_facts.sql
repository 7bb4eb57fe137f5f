-- What the warehouse holds now, as text to compare between runs. One row per topic and subject.
-- takes: nothing
with facts as (
    select 'source' as topic, source as subject, format('{:,} lines', sum(n_lines)::bigint) as value from load_summary
    group by source
    union all
    select 'checksum', source, left(md5(string_agg(sha256, '' order by sha256)), 8) from internal.files
    group by source
    union all
    select 'donors', concat(dataset, ' ', cohort), format('{:,}', n_profiled) from cohorts
    union all
    select 'recurrent variants', concat(dataset, ' ', cohort), format('{:,} above {}', n_recurrent, threshold)
    from cohorts
    union all
    select 'recurrence AUC', concat_ws(' ', dataset, cohort, model), format('{:.3f}', auc)
    from model_metrics
    semi join internal.recurrence_models using (dataset, cohort, model, threshold)
    where split = 'cv' and balance = 'none'
    union all
    select 'gene-balanced AUC', concat(benchmark, ' ', predictor), format('{:.3f}', auc) from predictor_metrics
    where balance = 'gene' and not starts_with(predictor, 'dummy')
    union all
    select 'recurrent variant', concat_ws(' ', dataset, cohort, gene, protein_change, variant_id), 'recurrent'
    from recurrent_variants
)

select * from facts
where value is not null
