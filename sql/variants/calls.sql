-- Every call, passing or not, with its annotation. One row per dataset, sample and variant.
--
-- is_counted marks the calls behind every count: those that pass (is_pass, which only somatic calls do) and lie
-- within the sample's panel. protein_change is the change that the tumour has, with any other SNV in the codon;
-- `consequence` is that of this allele alone.
select
    own.dataset,
    own.cancer_type,
    own.donor_id,
    own.sample_id,
    own.variant_id,
    own.chrom,
    own.pos,
    own.ref,
    own.alt,
    own.gene,
    own.consequence::varchar as consequence,
    if(paired.is_same_codon, paired.protein_change, own.protein_change) as protein_change,
    own.context,
    own.vaf,
    own.filter,
    own.is_somatic,
    own.is_pass,
    own.is_pass and not own.is_off_panel as is_counted,
    own.file_id,
    own.line,
    coalesce(paired.is_adjacent, false) as is_adjacent,
    coalesce(paired.is_same_codon, false) as is_same_codon,
    own.source_protein_change
from internal.sample_records as own
anti join internal.merged_records using (file_id, line, part)
left join internal.paired_calls as paired
    on
        same(own.dataset, paired.dataset) and same(own.sample_id, paired.sample_id)
        and same(own.variant_id, paired.variant_id)
where own.sample_id is not null
