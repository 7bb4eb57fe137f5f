-- What each way of writing a gene stands for, by HGNC's table. One row per spelling, in upper case.
--
-- An approved symbol is itself. Any other spelling (former symbol, alias, Ensembl id, or the date that
-- a spreadsheet made of one) resolves only if it points to a single gene; else gene is null. For a call, its chromosome
-- can then tell: on_chromosomes has those of the candidates.
-- materialized: table
with approved as (
    select fields from table_rows
    where kind = 'gene_names' and coalesce(fields['status'], 'Approved') = 'Approved'
),

spellings as (
    select
        fields['gene'] as gene,
        upper(trim(unnest(string_split_regex(
            concat_ws('|', fields['gene'], fields['previous'], fields['aliases'], fields['ensembl_id']), '[|,]'
        )))) as written
    from approved
),

months as (
    select gene, regexp_extract(written, '^(MAR|SEP|OCT|DEC|NOV|FEB|APR)(?:CH|C|T)?(\d\d?)$', ['month', 'day']) as date
    from spellings
),

with_dates as (
    select gene, written from spellings
    union all
    select gene, unnest([date.day || '-' || date.month, '0' || date.day || '-' || date.month]) as written
    from months
    where date.month != ''
)

select
    written,
    list_sort(list(distinct with_dates.gene)) as candidates,
    coalesce(
        min(with_dates.gene) filter (where upper(with_dates.gene) = written),
        if(len(candidates) = 1, candidates[1], null)
    ) as gene,
    if(len(candidates) > 1, string_agg(distinct places.place, ' ' order by places.place), null) as on_chromosomes
from with_dates
left join (
    select fields['gene'] as gene, regexp_extract(fields['location'], '^(\d+|X|Y)') || ':' || fields['gene'] as place
    from approved
) as places
    on with_dates.gene = places.gene
group by written
