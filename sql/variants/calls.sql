-- Every call, passing or not, with its own source's annotation. One row per dataset, sample and variant.
--
-- is_counted marks the calls behind every count: passing, somatic, and within the sample's panel.
select
    sample_calls.* replace (sample_calls.consequence::varchar as consequence),
    adjacent_calls.variant_id is not null as is_adjacent,
    coalesce(adjacent_calls.is_same_codon, false) as is_same_codon
from sample_calls
left join (select * from adjacent_calls offset 0) as adjacent_calls using (dataset, sample_id, variant_id)
