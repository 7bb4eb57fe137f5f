-- Each benchmark's labels, with why a label is left out, if it is. One row per benchmark and label.
--
-- One allele can be two protein changes, in two isoforms; that too is a conflict if the labels differ.
-- schema: internal
with by_allele as (
    select
        *,
        variant_id is not null
        and min(is_driver) over same_allele != max(is_driver) over same_allele as is_allele_disputed
    from internal.benchmark_claims
    window same_allele as (partition by benchmark, variant_id)
),

merged as (
    select
        benchmark,
        label_id,
        min(gene) as gene,
        min(protein_change) as protein_change,
        min(variant_id) as variant_id,
        bool_or(is_driver) as is_driver,
        case
            when label_id is null or min(gene) is null or count(is_driver) = 0 then 'no gene, change or label'
            when min(is_driver) != max(is_driver) or bool_or(is_allele_disputed) then 'both driver and passenger'
        end as conflict
    from by_allele
    group by benchmark, label_id
)

select
    merged.* exclude (conflict),
    case
        when merged.conflict is not null then merged.conflict
        when count(distinct merged.is_driver) filter (where merged.conflict is null) over same_benchmark < 2
            then 'the benchmark has one label only'
        when
            definitions.is_mixed_only
            and count(distinct merged.is_driver) filter (where merged.conflict is null) over same_gene < 2
            then 'the gene has one label only'
    end as reason
from merged
left join raw.benchmark_definitions as definitions on same(merged.benchmark, definitions.benchmark)
window
    same_benchmark as (partition by merged.benchmark),
    same_gene as (partition by merged.benchmark, merged.gene)
