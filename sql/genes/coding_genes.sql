-- The coding reference: each gene's main transcript in `gene_model`, with its bases from `genome`. One row per gene.
--
-- That is its MANE Select transcript, else its canonical, else its longest. coding_sequence ends in the stop codon.
select
    coalesce(gene_names.gene, transcripts.gene) as gene,
    transcripts.transcript,
    transcripts.chrom,
    transcripts.first_pos,
    transcripts.last_pos,
    transcripts.is_reverse,
    strlen(transcripts.coding_sequence) // 3
    - (internal.amino_acid(right(transcripts.coding_sequence, 3)) = '*')::integer as protein_length,
    transcripts.coding_sequence,
    transcripts.exons
from raw.coding_transcripts as transcripts
left join gene_names on upper(transcripts.gene) = gene_names.written
where transcripts.is_main
qualify
    row_number() over (
        partition by coalesce(gene_names.gene, transcripts.gene)
        order by transcripts.is_canonical desc, transcripts.chrom asc, transcripts.transcript asc
    ) = 1
