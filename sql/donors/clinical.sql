-- Every cell of the sample sheets and clinical tables. One row per donor, sample, column and value.
with lines as (
    select
        sheet_rows.dataset,
        coalesce(sheet_rows.donor_id, samples.donor_id, internal.donor_of(sheet_rows.sample_id)) as donor_id,
        sheet_rows.sample_id,
        unnest(table_files.columns) as attribute,
        internal.cell(unnest(string_split(table_lines.text, chr(9)))) as value
    from internal.sheet_rows
    inner join raw.table_lines using (file_id, line)
    inner join raw.table_files using (file_id)
    left join samples on same(sheet_rows.dataset, samples.dataset) and same(sheet_rows.sample_id, samples.sample_id)
    where sheet_rows.kind != 'sequenced'
)

select distinct * from lines
where value is not null
