-- Those lines would make a donor who does not exist. Give each its sample, as by unmerging cells, or take them out.
with mixed as (
    select file_id from internal.named_samples
    inner join raw.variant_files using (file_id)
    anti join internal.sequenced_samples using (file_id)
    where variant_files.format != 'vcf'
    group by file_id
    having bool_or(sample = '') and bool_or(sample != '')
)

select
    format('{}: {:,} lines name no sample, though others do; the first is line {}.', file, count(*), min(line)) as fault
from raw.records
semi join mixed using (file_id)
inner join raw.variant_files using (file_id)
where sample = ''
group by file
order by file
