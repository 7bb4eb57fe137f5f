-- What a look-up of a gene must say beside its counts. One row per note; one with no gene is for all.
-- schema: internal
-- materialized: table
with symbols as (
    select list(distinct gene) as genes from internal.records
    semi join internal.outranked_records using (variant_id)
    where is_coding(consequence) and gene is not null
    group by variant_id, consequence
    having min(gene) != max(gene) and count(distinct protein_change) <= 1 and count(distinct file_id) > 1
),

paired as (
    select distinct one.gene, other.gene as other_gene
    from symbols, unnest(symbols.genes) as one (gene), unnest(symbols.genes) as other (gene)
    where one.gene != other.gene
)

select gene, note from doubtful_annotations
where note is not null
union all
select
    gene,
    format(
        'Some of its variants are also given under {}, which counts apart. If that is another symbol of {}, set '
        || '`gene_names`.', internal.some_of(list(other_gene)), gene
    )
from paired
where gene not in (
        select known.gene from gene_names as known
        where known.gene is not null
    )
    or other_gene not in (
        select known.gene from gene_names as known
        where known.gene is not null
    )
group by gene
union all
select
    null,
    format('In no gene: {} with no annotation. Set `genome` and `gene_model`.', internal.n_of(count(*), 'call'))
from internal.named_records
where
    consequence is null and gene is null and is_pass and not is_unread
    and not exists (select 1 from raw.coding_transcripts)
having count(*) > 0
