-- The Sequence Ontology term for each Variant_Classification of a MAF. One row per spelling, in lower case.
--
-- Oncotator's changes to start and stop codons take the terms that VEP gives them.
-- materialized: table
select
    unnest(classifications) as classification,
    consequence::so_term as consequence
from (
    values
    (['missense_mutation', 'nonsynonymous snv'], 'missense_variant'),
    (['nonsense_mutation', 'nonsense', 'stopgain'], 'stop_gained'),
    (['nonstop_mutation', 'stop_codon_del', 'stop_codon_ins', 'stoploss'], 'stop_lost'),
    (['silent', 'synonymous snv'], 'synonymous_variant'),
    (['frame_shift_del', 'frame_shift_ins'], 'frameshift_variant'),
    (['in_frame_del'], 'inframe_deletion'),
    (['in_frame_ins'], 'inframe_insertion'),
    (['splice_site', 'essential splice'], 'splice_site_variant'),
    (['splice_region'], 'splice_region_variant'),
    (['translation_start_site', 'start_codon_snp', 'start_codon_del', 'start_codon_ins'], 'start_lost'),
    (['de_novo_start_inframe', 'de_novo_start_outofframe'], '5_prime_UTR_premature_start_codon_gain_variant'),
    (['5''utr'], '5_prime_UTR_variant'),
    (['3''utr'], '3_prime_UTR_variant'),
    (['5''flank'], 'upstream_gene_variant'),
    (['3''flank'], 'downstream_gene_variant'),
    (['intron'], 'intron_variant'),
    (['rna', 'lincrna'], 'non_coding_transcript_exon_variant'),
    (['igr'], 'intergenic_variant')
) as classes (classifications, consequence)
