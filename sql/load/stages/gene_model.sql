-- The coding exons of a GTF or GFF3 file, with their bases, by bin.
-- The mitochondrion has another code, and is left out.
with split as (
    select string_split(text, chr(9)) as cells from lines
    where not starts_with(text, '#')
),

-- Each pattern takes both GTF's `key "value";` and GFF3's `key=value;`.
features as materialized (
    select
        chromosome(cells[1]) as chrom,
        cells[3] as kind,
        try_cast(cells[4] as integer) as first_pos,
        try_cast(cells[5] as integer) as last_pos,
        cells[7] = '-' as is_reverse,
        coalesce(try_cast(cells[8] as integer), 0) as phase,
        nullif(regexp_extract(cells[9], '(?:^|;)ID=([^;]+)', 1), '') as id,
        nullif(regexp_extract(cells[9], '(?:^|;)(?:Parent=| ?transcript_id ")([^;"]+)', 1), '') as parent,
        nullif(regexp_extract(cells[9], '(?:^|; ?)(?:gene_name|gene)[= ]"?([^;"]+)', 1), '') as gene_name,
        nullif(regexp_extract(cells[9], '(?:^|; ?)(?:Name=|gene_id ")([^;"]+)', 1), '') as name,
        nullif(regexp_extract(cells[9], '(?:^|; ?)(?:transcript_(?:bio)?type|biotype)[= ]"?([^;"]+)', 1), '')
            as biotype,
        regexp_matches(cells[9], 'MANE.Select|Ensembl_canonical') as is_canonical
    from split
    where cells[3] in ('CDS', 'stop_codon', 'mRNA', 'transcript', 'gene')
),

-- GTF leaves the stop codon out of the CDS, and GFF3 has it in.
pieces as (
    select * replace (unnest(string_split(parent, ',')) as parent) from features
    where kind in ('CDS', 'stop_codon') and chrom != 'MT' and first_pos <= last_pos
),

runs as (
    select *, sum(is_apart::integer) over (partition by chrom, parent order by first_pos, kind) as run
    from (
        select
            *,
            first_pos > 1 + coalesce(max(last_pos) over (
                partition by chrom, parent order by first_pos, kind rows between unbounded preceding and 1 preceding
            ), -1) as is_apart
        from pieces
    ) as marked
),

exons as (
    select
        runs.chrom,
        runs.parent as transcript,
        min(coalesce(runs.gene_name, transcripts.gene_name, genes.name, transcripts.parent, runs.name, runs.parent))
            as gene,
        bool_or(runs.is_canonical or coalesce(transcripts.is_canonical, false)) as is_canonical,
        bool_or(runs.is_reverse) as is_reverse,
        min(runs.first_pos) as first_pos,
        max(runs.last_pos) as last_pos,
        arg_min(runs.phase, runs.kind) as phase
    from runs
    left join
        (
            select * from features
            where kind in ('mRNA', 'transcript')
        ) as transcripts
        on runs.parent = transcripts.id
    left join (
        select * from features
        where kind = 'gene'
    ) as genes
        on transcripts.parent = genes.id
    where coalesce(runs.biotype, transcripts.biotype, 'protein_coding') in ('protein_coding', 'mRNA')
    group by runs.chrom, runs.parent, runs.run
),

read as (
    select
        *,
        if(is_reverse, -first_pos, first_pos) as along,
        genome_bases(chrom, first_pos, last_pos - first_pos + 1) as forward
    from exons
),

oriented as (
    select * exclude (forward), if(is_reverse, reverse_complement(forward), forward) as own from read
),

-- The phase of a transcript's first exon is not 0 where its start is unknown.
placed as (
    select
        *,
        (3 - first(phase) over in_order) % 3 + sum(strlen(own)) over in_order - strlen(own) as cds_offset,
        lag(own) over in_order is null as is_first,
        lead(own) over in_order is null as is_last,
        right(concat('NN', lag(own, 2) over in_order, lag(own) over in_order), 2)
        || own || left(concat(lead(own) over in_order, lead(own, 2) over in_order, 'NN'), 2) as bases
    from oriented
    window in_order as (partition by chrom, transcript order by along)
),

binned as (
    select
        chrom,
        unnest(range((first_pos - 2) // 1024, (last_pos + 2) // 1024 + 1)) as bin,
        {
            'transcript': regexp_replace(transcript, '^(transcript:|rna-)', ''),
            'gene': regexp_replace(gene, '^gene[:-]', ''),
            'is_canonical': is_canonical, 'is_reverse': is_reverse, 'first_pos': first_pos, 'last_pos': last_pos,
            'cds_offset': cds_offset, 'is_first': is_first, 'is_last': is_last, 'bases': bases
        } as exon
    from placed
    where trim(own, 'N') != ''
)

select chrom, bin, list_sort(list(exon)) as exons
from binned
group by chrom, bin
