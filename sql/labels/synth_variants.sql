-- SYNTH. SIMULATED passengers: missense SNVs drawn with the project's seed, at the rate that the spectrum
-- of `synth_cohort` gives their trinucleotide. One row per variant. Needs `genome` and `gene_model`.
--
-- They lie in the genes that have a driver label or a recurrent variant, 25 to a gene on average, and are
-- never such a change themselves. At most about 500,000 positions are candidates, taken evenly.
with positives as (
    select gene, protein_change from labels
    where is_driver
    union distinct
    select gene, protein_change from rec_variants
),

transcripts as (
    select gene, transcript, sum(exon.last_pos - exon.first_pos + 1) as length from internal.coding_exons
    semi join positives using (gene)
    group by gene, transcript
    qualify row_number() over (partition by gene order by bool_or(exon.is_canonical) desc, length desc, transcript asc)
        = 1
),

positions as (
    select
        chrom,
        gene,
        exon,
        -- Steps of 1, 4, 7 and so on visit the three bases of a codon alike.
        unnest(
            range(exon.first_pos + 1, exon.last_pos, (select sum(length) // 500000 * 3 + 1 from transcripts)::bigint)
        )
            as pos
    from internal.coding_exons
    semi join transcripts using (gene, transcript)
),

changes as (
    select
        *,
        internal.place_in_exon(exon, pos) as place,
        substr(exon.bases, place + 2, 3) as bases,
        unnest(['A', 'C', 'G', 'T']) as base
    from positions
),

candidates as (
    select
        gene,
        internal.variant_key(
            chrom, pos,
            if(exon.is_reverse, reverse_complement(bases[2]), bases[2]),
            if(exon.is_reverse, reverse_complement(base), base)
        ) as variant_id,
        internal.codon_change(exon, place, base) as change,
        substitution(bases, base, 1) as trinucleotide
    from changes
    where base != bases[2]
),

observed as (
    select trinucleotide, sum(n_snvs) as n_snvs from spectrum
    where cohort = (select synth_cohort from raw.label_settings)
    group by trinucleotide
),

rated as (
    select
        candidates.*,
        candidates.change.old || candidates.change.residue || candidates.change.new as protein_change,
        observed.n_snvs / count(*) over (partition by candidates.trinucleotide) as rate
    from candidates
    inner join observed using (trinucleotide)
)

select gene, protein_change, variant_id
from rated
anti join positives using (gene, protein_change)
where internal.codon_consequence(change) = 'missense_variant'
-- The first to happen of exponential waiting times are a draw by rate, without replacement.
qualify
    row_number() over (
        order by
            -ln((md5_number_lower(concat((select seed from raw.training_settings), variant_id)) + 1.0) / pow(2, 64))
            / rate
    ) <= 25 * (select count(*) from transcripts
    )
