-- Reading the cells of a text table.

-- For the readers only: the row of the raw table of files that stands for the files being read.
create macro internal.settings() as getvariable('file');

-- A cell's text, or null for the usual ways of writing nothing.
create macro internal.cell(text) as
case
    when strlen(text) > 4 then text
    when text not in ('', '.', 'NA', 'N/A', 'n/a', '#N/A', 'NaN', 'nan', 'null', 'NULL', 'None', 'na', '--', '''--')
        then text
end;

-- A gene symbol that was typed in lower case, as it is written: BRAF, C1orf43. One that a workbook has stored as a
-- date is given as a spreadsheet shows it, 1-Mar, which `gene_names` knows.
create macro internal.symbol_of(text) as
case
    when ascii(text) >= 97 and text = lower(text) then regexp_replace(upper(text), '^(C\w+)ORF', '\1orf')
    when ends_with(text, ' 00:00:00') then coalesce(strftime(try_cast(text as date), '%-d-%b'), text)
    else text
end;

-- A whole number, also as spreadsheets and R write one (12,345 or 12345.0 or 1e+05). Never rounded.
create macro internal.whole_number(text) as
case
    when try_cast(text as integer)::varchar = text then text::integer
    when regexp_full_match(text, '\+?\d+([.,]0{1,2})?|\d(\.\d+)?e\+\d\d')
        then try_cast(replace(text, ',', '.') as integer)
    when regexp_full_match(text, '\d{1,3}(([,'' \x{a0}\x{202f}]\d{3})+|(\.\d{3}){2,})([.,]0{1,2})?')
        then try_cast(regexp_replace(regexp_replace(text, '[.,]0{1,2}$', ''), '\D', '', 'g') as integer)
end;

-- A number with a decimal point or comma, or a percentage.
create macro internal.decimal_number(text) as
case
    when ends_with(text, '%') then try_cast(replace(rtrim(text, '% '), ',', '.') as double) / 100
    else try_cast(replace(replace(text, ',', '.'), '−', '-') as double)
end;

-- A count of reads. Some tables write -1 for one that is not known.
create macro internal.read_count(text) as case when try_cast(text as float) >= 0 then try_cast(text as float) end;

-- Why a line holds no data, or null if it should. Where lines start with an id, #1 is a sample and no comment.
create macro internal.non_data(text, header, starts_with_id) as
case
    when text < '!' and trim(text, chr(9) || ' ') = '' then 'blank line'
    when starts_with(text, 'Total' || chr(9)) or starts_with(text, 'TOTAL' || chr(9)) then 'a row of totals'
    when text = header then 'repeated header'
    when starts_with(text, chr(65279)) and text[2:] = header then 'repeated header'
    when starts_with_id and starts_with(text, '#') and regexp_matches(text, '^# ?\d+\t.*[A-Za-z]') then null
    when starts_with(text, '#') and not starts_with(text, '#N/A') and not starts_with(text, '#CHROM')
        then 'comment'
end;

-- What is wrong with the number of cells. Tools drop empty cells at the end of a line, so a short
-- line passes if it reaches every needed column, unless the file stops in the middle of it.
create macro internal.width_fault(cells, n_columns, n_needed, is_unfinished) as
case
    when len(cells) = n_columns then null
    when len(cells) > n_columns and array_to_string(cells[n_columns + 1:], '') = '' then null
    when len(cells) < n_columns and is_unfinished then 'the file ends in the middle of this line'
    when len(cells) not between n_needed and n_columns
        then concat(len(cells), ' fields, where the header has ', n_columns)
end;

-- A cell as a feature: a number, true or false, or the number in VEP's deleterious(0.01).
create macro internal.feature_number(text) as
coalesce(
    try_cast(text as float),
    case
        when ends_with(text, ')') then try_cast(rtrim(split_part(text, '(', 2), ')') as float)
        when text != '' then coalesce(try_cast(text as boolean)::float, internal.decimal_number(text))
    end
);
