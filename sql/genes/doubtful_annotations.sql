-- Genes whose calls a source annotated on a transcript that decays or is not translated. One row per gene.
--
-- Those that it classes as non-coding may well be coding on the gene's main transcript. `gene_model` settles that.
-- materialized: table
select
    gene,
    count(*) as n_calls,
    count(*) filter (where is_coding(consequence) is not true) as n_not_coding,
    format(
        '{} of {} may be coding, but the source used a transcript that decays or is not translated. '
        || 'Set `genome` and `gene_model`: somaticsql fetch reference.',
        internal.n_of(nullif(n_not_coding, 0), 'non-coding call'), gene
    ) as note
from internal.records
where is_on_doubtful_transcript and is_pass and gene is not null
group by gene
