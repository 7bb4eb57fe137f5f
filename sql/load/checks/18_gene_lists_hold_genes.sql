-- If it lists the samples that were sequenced, write the word sample on a line above them.
with entries as (
    select source, fields['gene'] as entry from table_rows
    where kind = 'genes'
),

ids as (
    select distinct upper(unnest([sample_id, donor_id])) as entry from internal.file_samples
)

select format('{} was read as a gene list, but it names samples, such as {}.', source, min(entry)) as fault
from entries
semi join ids on upper(entries.entry) = ids.entry
where source not in (
        select entries.source from entries
        semi join raw.records on entries.entry = records.gene
    )
group by source
order by source
