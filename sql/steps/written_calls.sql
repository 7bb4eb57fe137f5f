-- The calls of the variants in `chosen`: those of its sample_id and dataset, where it names them.
-- A variant that only an aggregated source has gets one row with no sample.
with own as (
    select calls.* from calls
    semi join chosen
        on
            calls.variant_id = chosen.variant_id and calls.sample_id = coalesce(chosen.sample_id, calls.sample_id)
            and calls.dataset = coalesce(chosen.dataset, calls.dataset)
    where calls.is_counted or (select count(sample_id) > 0 from chosen)
)

select * replace (if(is_pass, 'PASS', filter) as filter) from own
union all by name
select *, 'PASS' as filter, true as is_somatic from variants
semi join chosen using (variant_id)
anti join own using (variant_id)
