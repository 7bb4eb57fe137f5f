-- The variants that the recurrence models are about: autosomal missense SNVs.
create macro internal.is_modelled(chrom, ref, alt, consequence) as
consequence = 'missense_variant'::so_term and is_snv(ref, alt) and internal.is_autosome(chrom);

-- The two classes. A variant between them is neither.
create macro internal.is_rare(n_donors) as n_donors = 1;

create macro internal.is_recurrent(n_donors, threshold) as n_donors > threshold;

-- The cohorts that every donor of a cancer type is in.
create macro internal.usual_cohorts(cancer_type) as list_distinct([cancer_type, 'PANCAN']);
