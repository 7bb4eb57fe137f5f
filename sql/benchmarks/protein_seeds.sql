-- Where two proteins of genes with both labels may align: two words of four residues, close on one diagonal.
-- Up to three 0-based seeds for each pair. Words of one or two letters are low complexity, and left out.
-- schema: internal
with proteins as (
    select *, row_number() over (order by gene)::integer as number from internal.mixed_gene_proteins
),

words as (
    select number, start::integer as start, substr(sequence, start + 1, 4) as word
    from (select *, unnest(range(strlen(sequence) - 3)) as start from proteins) as starts
    where list_unique(string_split(word, '')) > 2
),

hits as (
    select
        one.number as one_number,
        other.number as other_number,
        one.start,
        other.start - one.start as diagonal
    from words as one
    inner join words as other on one.word = other.word and one.number < other.number
),

seeds as (
    select one_number, other_number, diagonal, min(start) as first_start, count(*) as n_hits from hits
    group by one_number, other_number, diagonal, start // 100
    having max(start) - min(start) >= 2
    qualify row_number()
            over (partition by one_number, other_number order by n_hits desc, diagonal asc, first_start asc)
        <= 3
)

select one.gene, other.gene as other_gene, seeds.first_start, seeds.first_start + seeds.diagonal as other_start
from seeds
inner join proteins as one on seeds.one_number = one.number
inner join proteins as other on seeds.other_number = other.number
