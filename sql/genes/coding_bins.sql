-- The gene model's exons by place, main transcripts first. One row per chromosome and 1,024-base bin that has any.
--
-- from_pos and to_pos take in the splice sites. A bin lists the next one's exons too, as a deletion can reach them.
-- schema: internal
-- materialized: table
with exons as (
    select number, gene, chrom, is_reverse, is_main, preference, unnest(exons) as exon
    from (
        select
            *, row_number() over (order by is_main desc, is_canonical desc, gene asc, number asc)::integer as preference
        from raw.coding_transcripts
    ) as ranked
),

binned as (
    select
        chrom,
        unnest(range((exon.first_pos - 2) // 1024 - 1, (exon.last_pos + 2) // 1024 + 1))::integer as bin,
        {
            'preference': preference, 'number': number, 'gene': gene, 'is_main': is_main,
            'is_reverse': is_reverse,
            'first_pos': exon.first_pos, 'last_pos': exon.last_pos, 'cds_offset': exon.cds_offset,
            'has_acceptor': exon.has_acceptor, 'has_donor': exon.has_donor,
            'from_pos': exon.first_pos - 2 * if(is_reverse, exon.has_donor, exon.has_acceptor)::integer,
            'to_pos': exon.last_pos + 2 * if(is_reverse, exon.has_acceptor, exon.has_donor)::integer
        } as placed
    from exons
)

select chrom, bin, list_sort(list(placed)) as exons
from binned
group by chrom, bin
