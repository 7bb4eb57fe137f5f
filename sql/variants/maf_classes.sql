-- The Sequence Ontology term for each Variant_Classification of a MAF. One row per spelling, in lower case.
--
-- Oncotator's changes to start and stop codons take the terms that VEP gives them.
-- materialized: table
select
    lower(unnest(classifications)) as classification,
    classifications[1] as standard,
    consequence::so_term as consequence
from (
    values
    (['Missense_Mutation', 'nonsynonymous snv'], 'missense_variant'),
    (['Nonsense_Mutation', 'nonsense', 'stopgain'], 'stop_gained'),
    (['Nonstop_Mutation', 'stop_codon_del', 'stop_codon_ins', 'stoploss'], 'stop_lost'),
    (['Silent', 'synonymous snv'], 'synonymous_variant'),
    (['Frame_Shift_Del', 'frame_shift_ins'], 'frameshift_variant'),
    (['In_Frame_Del'], 'inframe_deletion'),
    (['In_Frame_Ins'], 'inframe_insertion'),
    (['Splice_Site', 'essential splice'], 'splice_site_variant'),
    (['Splice_Region'], 'splice_region_variant'),
    (['Translation_Start_Site', 'start_codon_snp', 'start_codon_del', 'start_codon_ins'], 'start_lost'),
    (['De_novo_Start_InFrame', 'de_novo_start_outofframe'], '5_prime_UTR_premature_start_codon_gain_variant'),
    (['5''UTR'], '5_prime_UTR_variant'),
    (['3''UTR'], '3_prime_UTR_variant'),
    (['5''Flank'], 'upstream_gene_variant'),
    (['3''Flank'], 'downstream_gene_variant'),
    (['Intron'], 'intron_variant'),
    (['RNA', 'lincrna'], 'non_coding_transcript_exon_variant'),
    (['IGR'], 'intergenic_variant')
) as classes (classifications, consequence)
