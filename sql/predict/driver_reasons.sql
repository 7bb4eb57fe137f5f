-- The rows of `asked`, each with why a driver model cannot score it, if it cannot.
-- takes: asked
select
    row_number() over (order by asked.line, asked.part) as number,
    asked.line,
    asked.part,
    asked.variant_id,
    asked.gene,
    asked.protein_change,
    false as is_label,
    case
        when asked.problem is not null then asked.problem
        when asked.consequence_problem is not null then asked.consequence_problem
        when asked.gene is null or not coalesce(is_missense_change(asked.protein_change), false)
            then 'no gene and change of one amino acid'
        when gene_proteins.gene is null and exists (select 1 from internal.gene_proteins) then 'the gene has no protein'
    end as driver_reason
from asked
left join internal.gene_proteins using (gene)
