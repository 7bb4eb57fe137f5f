-- The rows of `asked`, each with why a recurrence model cannot score it, if it cannot.
-- takes: asked
select
    asked.*,
    case
        when asked.problem is not null then asked.problem
        when asked.variant_id is null then 'no genomic position'
        when not is_snv(asked.ref, asked.alt) then 'not an SNV'
        when not internal.is_autosome(asked.chrom) then 'not on an autosome'
        when asked.consequence_problem is not null then asked.consequence_problem
        when $needs_context and records.context is null then 'the bases around it are unknown'
        when asked.unknown_to is not null
            then 'the warehouse lacks the variant, so the SQL model ' || asked.unknown_to || ' has no value for it'
    end as reason
from asked
left join raw.records using (file_id, line, part)
