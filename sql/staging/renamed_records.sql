-- Records that take their name from another record of the same allele and gene, so that all sources agree.
-- One row per such record.
--
-- The name is that of the best annotation that has one. A record that is not coding by its own source takes the
-- consequence too, and one with no annotation the gene.
-- schema: internal
-- materialized: table
-- refreshed by: position
with repeated as (
    select
        file_id, line, part, variant_id, gene, consequence, protein_change,
        internal.annotation_order(records) as preference
    from internal.records
    semi join internal.outranked_records using (variant_id)
),

disputed as (
    select variant_id from repeated
    group by variant_id
    having min(coalesce(protein_change, '')) != max(coalesce(protein_change, '')) or count(gene) < count(*)
),

named as (
    select
        variant_id,
        gene,
        min(preference) as preference,
        arg_min((protein_change, consequence), (not internal.is_whole_name(protein_change), preference)) as best
    from repeated
    semi join disputed using (variant_id)
    where gene is not null and protein_change is not null
    group by variant_id, gene
)

select
    repeated.file_id,
    repeated.line,
    repeated.part,
    repeated.variant_id,
    named.gene,
    named.best[1] as protein_change,
    if(is_coding(repeated.consequence), null, named.best[2]) as consequence
from repeated
inner join named on repeated.variant_id = named.variant_id and coalesce(repeated.gene, named.gene) = named.gene
where not same(repeated.protein_change, named.best[1]) or repeated.gene is null
qualify row_number() over (partition by repeated.file_id, repeated.line, repeated.part order by named.preference) = 1
