-- Sequence Ontology terms, most severe first, in Ensembl's order with SnpEff's and ICGC's terms set in.
-- Terms down to protein_altering_variant are non-silent; those down to coding_sequence_variant are coding.
create type so_term as enum(
    'transcript_ablation', 'exon_loss_variant', 'splice_acceptor_variant', 'splice_donor_variant',
    'splice_site_variant', 'stop_gained', 'frameshift_variant', 'stop_lost', 'start_lost',
    'transcript_amplification', 'inframe_insertion', 'disruptive_inframe_insertion',
    'conservative_inframe_insertion', 'inframe_deletion', 'disruptive_inframe_deletion',
    'conservative_inframe_deletion', 'missense_variant', 'protein_altering_variant',
    'splice_donor_5th_base_variant', 'splice_region_variant', 'splice_donor_region_variant',
    'splice_polypyrimidine_tract_variant', 'initiator_codon_variant', 'incomplete_terminal_codon_variant',
    'start_retained_variant', 'stop_retained_variant', 'synonymous_variant', 'coding_sequence_variant',
    'mature_miRNA_variant', '5_prime_UTR_premature_start_codon_gain_variant', '5_prime_UTR_variant',
    '3_prime_UTR_variant', 'non_coding_transcript_exon_variant', 'exon_variant', 'intron_variant',
    'NMD_transcript_variant', 'non_coding_transcript_variant', 'coding_transcript_variant',
    'intragenic_variant', 'upstream_gene_variant', 'downstream_gene_variant', 'TFBS_ablation',
    'TFBS_amplification', 'TF_binding_site_variant', 'regulatory_region_ablation',
    'regulatory_region_amplification', 'feature_elongation', 'feature_truncation',
    'regulatory_region_variant', 'intergenic_variant', 'intergenic_region', 'sequence_variant'
);
