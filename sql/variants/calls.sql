-- Every call, passing or not, with its own source's annotation. One row per dataset, sample and variant.
--
-- is_counted marks the calls behind every count: those that pass (is_pass, which only somatic calls do) and lie
-- within the sample's panel.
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
    own.protein_change,
    own.context,
    own.vaf,
    own.filter,
    own.is_somatic,
    own.is_pass,
    own.is_pass and not own.is_off_panel as is_counted,
    own.file_id,
    own.line,
    adjacent_calls.variant_id is not null as is_adjacent,
    coalesce(adjacent_calls.is_same_codon, false) as is_same_codon
from internal.sample_records as own
anti join internal.merged_records using (file_id, line, part)
left join adjacent_calls
    on
        same(own.dataset, adjacent_calls.dataset) and same(own.sample_id, adjacent_calls.sample_id)
        and same(own.variant_id, adjacent_calls.variant_id)
where own.sample_id is not null
