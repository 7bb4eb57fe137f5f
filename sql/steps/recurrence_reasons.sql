-- The rows of `asked`, each with why a recurrence model cannot score it, if it cannot.
select
    asked.*,
    case
        when asked.problem is not null then asked.problem
        when asked.variant_id is null then 'no genomic position'
        when not is_snv(asked.ref, asked.alt) then 'not an SNV'
        when not is_autosome(asked.chrom) then 'not on an autosome'
        when asked.consequence_problem is not null then asked.consequence_problem
        when $needs_context and raw_records.context is null then 'the bases around it are unknown'
    end as reason
from asked
left join raw_records using (file_id, line, part)
