-- Passing SNVs with another right beside them in the same sample, or in their codon: often one change, written as two.
-- One row per dataset, sample and variant.
select dataset, sample_id, variant_id, is_same_codon from internal.paired_calls
where is_adjacent or is_same_codon
