-- The coding transcripts of a GTF or GFF3 file, with their bases.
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
        case
            when regexp_matches(cells[9], 'MANE.Select') then 2
            when regexp_matches(cells[9], 'Ensembl_canonical|RefSeq.Select') then 1
            else 0
        end as standing,
        contains(cells[9], 'cds_start_NF') as lacks_start
    from split
    where cells[3] in ('CDS', 'stop_codon', 'mRNA', 'transcript', 'gene')
),

pieces as (
    select distinct * exclude (id) replace (unnest(string_split(parent, ',')) as parent) from features
    where kind in ('CDS', 'stop_codon') and chrom != 'MT' and first_pos <= last_pos
),

-- GTF leaves the stop codon out of the CDS, and GFF3 has it in. Pieces that touch are one exon. Those that overlap stay
-- apart: the ribosome slips back there, and reads the shared bases twice.
marked as (
    select *, not same(first_pos, lag(last_pos) over (partition by chrom, parent order by first_pos) + 1) as is_apart
    from (
        select * from pieces
        qualify kind = 'CDS' or not coalesce(
                last_pos <= max(last_pos) filter (where kind = 'CDS') over (partition by chrom, parent)
                and first_pos >= min(first_pos) filter (where kind = 'CDS') over (partition by chrom, parent),
                false
            )
    ) as coding
),

runs as (
    select *, sum(is_apart::integer) over (partition by chrom, parent order by first_pos) as run from marked
),

exons as (
    select
        runs.chrom,
        runs.parent as transcript,
        min(coalesce(runs.gene_name, transcripts.gene_name, genes.name, transcripts.parent, runs.name, runs.parent))
            as gene,
        max(greatest(runs.standing, transcripts.standing)) as standing,
        bool_or(runs.lacks_start or coalesce(transcripts.lacks_start, false)) as lacks_start,
        bool_or(runs.is_reverse) as is_reverse,
        min(runs.first_pos) as first_pos,
        max(runs.last_pos) as last_pos,
        arg_min(runs.phase, (runs.kind, if(runs.is_reverse, -runs.first_pos, runs.first_pos))) as phase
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
    select *, genome_bases(chrom, first_pos - 10, last_pos - first_pos + 21) as forward from exons
),

-- The phase of a transcript's first exon is not 0 where its start is unknown. A gap of a few bases is no intron.
placed as (
    select
        * exclude (forward),
        on_strand(forward, is_reverse) as bases,
        (3 - first(phase) over in_order) % 3
        + sum(last_pos - first_pos + 1) over in_order - (last_pos - first_pos + 1) as cds_offset,
        greatest(first_pos - lag(last_pos) over in_order, lag(first_pos) over in_order - last_pos, 0) > 5
            as has_acceptor,
        greatest(first_pos - lead(last_pos) over in_order, lead(first_pos) over in_order - last_pos, 0) > 5 as has_donor
    from read
    window in_order as (partition by chrom, transcript order by if(is_reverse, -first_pos, first_pos))
),

gathered as (
    select
        regexp_replace(placed.transcript, '^(transcript:|rna-)', '') as transcript,
        regexp_replace(min(gene), '^gene[:-]', '') as gene,
        chrom,
        min(placed.first_pos) as first_pos,
        max(placed.last_pos) as last_pos,
        bool_or(is_reverse) as is_reverse,
        max(standing) as standing,
        bool_or(lacks_start) as lacks_start,
        repeat('N', min(cds_offset)::integer)
        || string_agg(substr(bases, 11, strlen(bases) - 20), '' order by cds_offset) as coding_sequence,
        list(
            {
                'first_pos': placed.first_pos, 'last_pos': placed.last_pos, 'cds_offset': cds_offset,
                'has_acceptor': has_acceptor, 'has_donor': has_donor,
                'bases_before': left(bases, 10), 'bases_after': right(bases, 10)
            }
            order by cds_offset
        ) as exons
    from placed
    group by chrom, placed.transcript
)

select
    * exclude (standing, lacks_start),
    row_number() over (order by chrom, first_pos, transcript) as number,
    row_number() over (partition by chrom, gene order by standing desc, strlen(coding_sequence) desc, transcript asc)
    = 1
        as is_main,
    standing > 0 as is_canonical,
    -- Translation can also start at a codon that differs from ATG in one base.
    not lacks_start and regexp_matches(coding_sequence, '^([ACGT]TG|A[ACGT]G|AT[ACGT])') as has_start
from gathered
where regexp_matches(coding_sequence, '[ACGT]')
