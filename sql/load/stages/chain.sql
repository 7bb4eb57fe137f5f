-- A chain file's aligned blocks. After each `chain` line come lines of: size, gap in the source, gap in the target.
with words as (
    select
        line,
        string_split_regex(trim(text), '\s+') as word,
        max(case when starts_with(text, 'chain') then line end) over (order by line) as chain_line
    from lines
    where regexp_matches(text, '^(chain\s|\d+(\s+\d+\s+\d+)?\s*$)')
),

-- Some files give every chain twice, with and without chr.
blocks as (
    select distinct
        chromosome(contig(head.word[3], head.word[4]::bigint)) as from_chrom,
        head.word[4]::bigint as from_size,
        chromosome(contig(head.word[8], head.word[9]::bigint)) as to_chrom,
        head.word[9]::bigint as to_size,
        head.word[10] as strand,
        block.word[1]::bigint as size,
        head.word[6]::bigint + coalesce(sum(size + block.word[2]::bigint) over earlier, 0) as block_start,
        head.word[11]::bigint + coalesce(sum(size + block.word[3]::bigint) over earlier, 0) as to_start
    from words as block
    inner join words as head on block.chain_line = head.line
    where block.line != head.line
    window earlier as (partition by head.line order by block.line rows between unbounded preceding and 1 preceding)
),

-- Between two neighbouring block edges the same blocks apply; only stretches under one block map.
edges as (
    select
        from_chrom,
        unnest([block_start, block_start + size]) as edge,
        unnest([1, -1]) as step
    from blocks
),

stretches as (
    select
        from_chrom,
        edge as from_start,
        lead(edge) over along as from_end,
        sum(sum(step)) over along as n_blocks
    from edges
    group by from_chrom, edge
    window along as (partition by from_chrom order by edge)
)

select
    blocks.from_chrom,
    blocks.from_size,
    unnest(range((stretches.from_start // 65536)::bigint, ((stretches.from_end - 1) // 65536 + 1)::bigint)) as bin,
    stretches.from_start,
    stretches.from_end,
    blocks.to_chrom,
    blocks.to_size,
    blocks.to_start - blocks.block_start as shift,
    blocks.strand
from stretches
inner join blocks
    on
        stretches.from_chrom = blocks.from_chrom
        and stretches.from_start >= blocks.block_start
        and stretches.from_start < blocks.block_start + blocks.size
where stretches.n_blocks = 1
