-- Every call, passing or not, with its own source's annotation. One row per dataset, sample and variant.
--
-- is_counted marks the calls behind every count: passing, somatic, and within the sample's panel.
select
    sample_calls.* replace (sample_calls.consequence::varchar as consequence),
    adjacent_calls.variant_id is not null as is_adjacent,
    coalesce(adjacent_calls.is_same_codon, false) as is_same_codon
from sample_calls
left join adjacent_calls
    on
        same(sample_calls.dataset, adjacent_calls.dataset) and same(sample_calls.sample_id, adjacent_calls.sample_id)
        and same(sample_calls.variant_id, adjacent_calls.variant_id)
