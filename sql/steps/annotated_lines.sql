-- The lines of the loaded VCF, with `allele_info` added to INFO in place of any earlier scores.
with lines as (
    select
        raw_records.line,
        string_split(any_value(raw_records.text), chr(9)) as cells,
        info_text(list(allele_info.info order by raw_records.part)) as added
    from raw_records
    inner join allele_info using (line, part)
    group by raw_records.line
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
