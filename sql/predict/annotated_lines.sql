-- The lines of the loaded VCF, with `allele_info` added to INFO in place of any earlier scores.
-- takes: allele_info
with lines as (
    select
        records.line,
        string_split(any_value(records.text), chr(9)) as cells,
        internal.info_text($keys::varchar[], list(allele_info.info order by records.part)) as added
    from raw.records
    inner join allele_info using (line, part)
    group by records.line
)

select
    array_to_string(
        list_concat(
            cells[:7],
            [
                concat_ws(
                    ';', nullif(nullif(ltrim(regexp_replace(cells[8], '(^|;)SSQ_[^;]*', '', 'g'), ';'), '.'), ''), added
                )
            ],
            cells[9:]
        ),
        chr(9)
    ) as text
from lines
order by line
