-- A FASTA file of proteins. UniProt's headers name the gene after GN=; in others it is the first word.
with numbered as (
    select *, max(case when starts_with(text, '>') then line end) over (order by line) as entry from lines
),

entries as (
    select
        arg_min(text, line) as header,
        upper(string_agg(trim(text), '' order by line) filter (where line > entry)) as sequence
    from numbered
    where entry is not null
    group by entry
)

select
    regexp_extract(header, '^>(?:(?:sp|tr)\|)?([^|\s]+)', 1) as accession,
    nullif(coalesce(
        nullif(regexp_extract(header, '(?:GN=|gene_symbol:)(\S+)', 1), ''),
        regexp_extract(header, '^>([^|\s]+)(\s|$)', 1)
    ), '') as gene,
    rtrim(sequence, '*') as sequence
from entries
