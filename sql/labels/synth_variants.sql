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
    select * from coding_genes
    semi join positives using (gene)
),

changes as (
    select *, unnest(['A', 'C', 'G', 'T']) as base from internal.sites_of('transcripts')
    -- Steps of 1, 4, 7 and so on visit the three bases of a codon alike.
    where pos % (select sum(strlen(coding_sequence)) // 500000 * 3 + 1 from transcripts) = 0
),

candidates as (
    select
        gene,
        internal.variant_key(chrom, pos, ref, internal.on_strand(base, is_reverse)) as variant_id,
        residue,
        internal.amino_acid(codon) || residue || internal.amino_acid(internal.with_base(codon, phase, base))
            as protein_change,
        substitution(context, base, 1) as trinucleotide,
        chrom,
        pos
    from changes
    where base != codon[phase + 1]
),

observed as (
    select trinucleotide, sum(n_snvs) as n_snvs from spectrum
    where cohort = (select synth_cohort from raw.label_settings)
    group by trinucleotide
),

rated as (
    select
        candidates.* replace (
            case
                when internal.is_within(genes.usual, chrom, pos)
                    then internal.usual_substitution(genes.usual, pos, protein_change)
                else protein_change
            end as protein_change
        ),
        observed.n_snvs / count(*) over (partition by candidates.trinucleotide) as rate
    from candidates
    inner join observed using (trinucleotide)
    left join (select * from raw.usual_numbering semi join raw.warehouse_build using (build)) as genes
        on candidates.gene = genes.written
)

select gene, protein_change, variant_id
from rated
anti join positives using (gene, protein_change)
where is_missense_change(protein_change) and protein_change[1] != protein_change[-1] and residue > 1
-- The first to happen of exponential waiting times are a draw by rate, without replacement.
qualify
    row_number() over (
        order by
            -ln((md5_number_lower(concat((select seed from raw.training_settings), variant_id)) + 1.0) / pow(2, 64))
            / rate
    ) <= 25 * (select count(*) from transcripts
    )
